#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

struct ZSTD_CCtx_s;

namespace kiln::pipeline {

inline constexpr int quickZstd = 3;
inline constexpr int smallestZstd = 19;

// Makes frames that state their sizes, one after another.
class ZstdWriter {
 public:
  explicit ZstdWriter(int level);

  void start(std::uint64_t size);
  // Returns the next part of the frame, which ends with its last byte. Each piece gets code tables
  // of its own.
  std::string add(std::string_view piece);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::uint64_t left_ = 0;
};

std::string zstdFrame(std::span<const std::string> pieces, int level);

}  // namespace kiln::pipeline
