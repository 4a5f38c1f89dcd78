// The eight modes of a BC7 block, and their bits. In every mode a texel is a point on a line
// between two colours, which are the line's ends, and the texel's index says how far along it is.
#pragma once

#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

// A parity bit is one more bit at the low end of all the channels of an end.
enum class Parity : std::uint8_t { None, ForEachEnd, ForBothEnds };

struct Bc7Mode {
  int subsetCount;
  int partitionBits;
  int colorBits;
  int alphaBits;  // With none, the block is opaque.
  Parity parity;
  int indexBits;
  // Modes 4 and 5 give one channel a line of its own, with indices of this many bits.
  int secondIndexBits = 0;
};

inline constexpr Bc7Mode bc7Modes[] = {
    {3, 4, 4, 0, Parity::ForEachEnd, 3}, {2, 6, 6, 0, Parity::ForBothEnds, 3},
    {3, 6, 5, 0, Parity::None, 2},       {2, 6, 7, 0, Parity::ForEachEnd, 2},
    {1, 0, 5, 6, Parity::None, 2, 3},    {1, 0, 7, 8, Parity::None, 2, 2},
    {1, 0, 7, 7, Parity::ForEachEnd, 4}, {2, 6, 5, 5, Parity::ForEachEnd, 2}};

struct Bc7Fields {
  std::uint8_t mode = 0;
  std::uint8_t partition = 0;
  // In modes 4 and 5, a rotation of 1 to 3 swaps alpha with red, green or blue. The ends below
  // are of the swapped texels.
  std::uint8_t rotation = 0;
  bool givesColorMoreBits = false;  // In mode 4 the colour then has the indices of three bits.
  // The two ends of each subset, as the bytes that they expand to, with red in the lowest.
  std::array<std::array<std::uint32_t, 2>, 3> ends{};
  // Each has four bits for each texel, the first in the lowest. Only modes 4 and 5 use the second.
  std::uint64_t indices = 0;
  std::uint64_t alphaIndices = 0;
};

// The anchors may have any index, since this turns a line round where it must.
BlockBits packBc7(Bc7Fields fields);
// A block of one colour is exact in mode 5.
Bc7Fields bc7FieldsOfOneColor(std::array<std::uint8_t, 4> color);
Block decodeBc7(const BlockBits& bits);

}  // namespace kiln::pipeline
