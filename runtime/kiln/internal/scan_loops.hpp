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

template <typename Index>
static std::uint32_t largest(const std::byte* indices, std::size_t count) {
  Index result = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Index index;
    std::memcpy(&index, indices + i * sizeof(Index), sizeof(Index));
    result = index > result ? index : result;
  }
  return result;
}

static constexpr Loops compiledLoops{hash, largest<std::uint16_t>, largest<std::uint32_t>};

}  // namespace kiln::scan
