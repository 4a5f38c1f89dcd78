#pragma once

// The two loops that touch every byte of a file as it loads. They are compiled once for any
// processor and once for AVX2, which halves their time.

#include <cstddef>
#include <cstdint>

namespace kiln::scan {

struct Loops {
  std::uint64_t (*hash)(const std::byte* data, std::size_t size);
  std::uint32_t (*largest16)(const std::byte* indices, std::size_t count);
  std::uint32_t (*largest32)(const std::byte* indices, std::size_t count);
};

extern const Loops portable;

const Loops& fastest();

}  // namespace kiln::scan
