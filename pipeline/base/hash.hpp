#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::pipeline {

// XXH3-128: quick, and safe against chance but not against an attacker.
struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Hash&) const = default;
};

Hash hashOf(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace kiln::pipeline
