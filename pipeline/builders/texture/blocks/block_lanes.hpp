// Moves blocks of bytes into lanes, and the ends of their lines back out.
#pragma once

#include "pipeline/builders/texture/blocks/block.hpp"
#include "pipeline/builders/texture/blocks/line_fit.hpp"
#include "pipeline/builders/texture/blocks/partitions.hpp"

namespace kiln::pipeline {
namespace {

// A texel's four bytes are one number here, with red in the lowest.
using PackedTexels = std::array<Ints, 16>;

inline PackedTexels gather(const PerLane<const Block*>& blocks) {
  std::array<PerLane<std::uint32_t>, 16> texels;
  for (std::size_t lane = 0; lane < laneCount; ++lane) {
    for (std::size_t texel = 0; texel < 16; ++texel)
      std::memcpy(&texels[texel][lane], &(*blocks[lane])[texel], 4);
  }
  return std::bit_cast<PackedTexels>(texels);
}

template <std::size_t N>
inline Texels<N> unpacked(const PackedTexels& packed, int firstChannel = 0) {
  Texels<N> texels;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    for (std::size_t at = 0; at < N; ++at)
      texels[texel][at] =
          floatsOf(packed[texel] >> 8 * (firstChannel + static_cast<int>(at)) & 255);
  }
  return texels;
}

template <std::size_t N>
inline Ints packed(const Colors<N>& color, int firstChannel = 0) {
  Ints bytes{};
  for (std::size_t at = 0; at < N; ++at)
    bytes |= intsOf(color[at]) << 8 * (firstChannel + static_cast<int>(at));
  return bytes;
}

// `subsets` is that member of each lane's Partition.
inline Members membersOf(Ints subsets, int subset) {
  Members members;
  for (int texel = 0; texel < 16; ++texel)
    members[texel] = (subsets >> 2 * texel & 3) == subset ? all(1) : all(0);
  return members;
}

// Returns the byte that a code of so many bits expands to, by repeating its top bits below it.
inline Floats byteOfCode(Floats code, int bits) {
  if (bits == 8) return code;
  const auto codeCount = static_cast<float>(1 << bits);
  return rounded(code * (256 / codeCount + 256 / (codeCount * codeCount)) - (0.5F - 0x1p-9F));
}

inline Floats nearestByteOfBits(Floats value, int bits) {
  const auto last = static_cast<float>((1 << bits) - 1);
  return byteOfCode(rounded(within(value * (last / 255), 0, last)), bits);
}

}  // namespace
}  // namespace kiln::pipeline
