#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace kiln::pipeline {

// XXH3-128: quick, and safe against chance but not against an attacker.
struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Hash&) const = default;
};

Hash hashOf(std::string_view bytes, std::uint64_t seed = 0);

// For bytes that come in pieces.
class Hasher {
 public:
  Hasher();
  void add(std::string_view bytes);
  Hash hash() const;
  std::uint64_t xxh3() const;  // The 64-bit one, as the runtime computes it.

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace kiln::pipeline
