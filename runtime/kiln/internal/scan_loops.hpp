#pragma once

// Included once by each file that compiles the loops. All of it has internal linkage, so that the
// linker cannot hand AVX2 code to a caller that did not ask for it.

#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "kiln/internal/scan.hpp"

namespace kiln::scan {

static inline std::uint64_t hash(const std::byte* data, std::size_t size) {
  return XXH3_64bits(data, size);
}

// The indices are taken 128 bytes at a time, which keeps several vector registers busy at once.
template <typename Index>
static std::uint32_t largest(const std::byte* indices, std::size_t count) {
  const auto raise = [&](Index& highest, std::size_t at) {
    Index index;
    std::memcpy(&index, indices + at * sizeof(Index), sizeof(Index));
    highest = index > highest ? index : highest;
  };
  constexpr std::size_t width = 128 / sizeof(Index);
  Index result = 0;
  std::size_t done = 0;
  if (count >= 4 * width) {
    Index columns[width] = {};
    for (; count - done >= width; done += width) {
      for (std::size_t column = 0; column < width; ++column) raise(columns[column], done + column);
    }
    for (const Index highest : columns) result = highest > result ? highest : result;
  }
  for (; done < count; ++done) raise(result, done);
  return result;
}

static constexpr Loops compiledLoops{hash, largest<std::uint16_t>, largest<std::uint32_t>};

}  // namespace kiln::scan
