#include "pipeline/builders/texture/blocks/bc7_format.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/builders/texture/blocks/bit_stream.hpp"
#include "pipeline/builders/texture/blocks/partitions.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::uint64_t onePerTexel = 0x1111111111111111;

constexpr int expandedToByte(int code, int bits) {
  return code << (8 - bits) | code >> (2 * bits - 8);
}
constexpr int blended(int first, int second, int weight) {
  return (first * (64 - weight) + second * weight + 32) >> 6;
}

// Returns a 1 in the four bits of each texel of the subset.
inline std::uint64_t texelsOfSubset(Partition partition, std::size_t subset) {
  const std::uint32_t others = partition.subsets ^ 0x55555555U * static_cast<std::uint32_t>(subset);
  std::uint64_t spread = ~(others | others >> 1) & 0x55555555U;
  spread = (spread | spread << 16) & 0x0000FFFF0000FFFF;
  spread = (spread | spread << 8) & 0x00FF00FF00FF00FF;
  spread = (spread | spread << 4) & 0x0F0F0F0F0F0F0F0F;
  return (spread | spread << 2) & onePerTexel;
}

// Swaps the ends of each line whose anchor has the top bit in its index. `channels` has the bytes
// of an end that these indices apply to.
inline void clearAnchors(Bc7Fields& fields, std::uint64_t& indices, int bits,
                         std::uint32_t channels, Partition partition, std::size_t subsetCount) {
  for (std::size_t subset = 0; subset < subsetCount; ++subset) {
    const std::uint64_t isTurned = indices >> (4 * partition.anchorOf(subset) + bits - 1) & 1;
    indices ^= isTurned * ((1U << bits) - 1) * texelsOfSubset(partition, subset);
    auto& [first, second] = fields.ends[subset];
    const auto difference = static_cast<std::uint32_t>(isTurned * ((first ^ second) & channels));
    first ^= difference;
    second ^= difference;
  }
}

// Closes up the four bits of each texel, and then takes out the anchors' top bits, the last first.
template <int Bits, int SubsetCount>
void writeIndices(BitStream& stream, std::uint64_t indices, Partition partition) {
  int width = 4;
  for (const std::uint64_t lower : {0x0F0F0F0F0F0F0F0FULL, 0x00FF00FF00FF00FFULL,
                                    0x0000FFFF0000FFFFULL, 0x00000000FFFFFFFFULL}) {
    indices = (indices & lower) | (indices & ~lower) >> (width - width / 4 * Bits);
    width *= 2;
  }
  const auto [second, third] = std::minmax(partition.secondAnchor, partition.thirdAnchor);
  const std::array<int, 3> anchors{third, second, 0};
  for (int number = 0; number < SubsetCount; ++number) {
    const std::uint64_t below = (std::uint64_t{1} << (Bits * anchors[number] + Bits - 1)) - 1;
    indices = (indices & below) | (indices >> 1 & ~below);
  }
  stream.write(indices, 16 * Bits - SubsetCount);
}

// With the mode as a constant, each field's place is known when this is compiled.
template <int Number>
BlockBits packInMode(Bc7Fields fields) {
  constexpr Bc7Mode mode = bc7Modes[Number];
  constexpr bool hasTwoLines = mode.secondIndexBits > 0;
  const Partition partition = partitionOf(mode.subsetCount, fields.partition);
  const bool isSwapped = fields.givesColorMoreBits;
  clearAnchors(fields, fields.indices, isSwapped ? mode.secondIndexBits : mode.indexBits,
               hasTwoLines ? 0x00FFFFFF : 0xFFFFFFFF, partition, mode.subsetCount);
  if (hasTwoLines)
    clearAnchors(fields, fields.alphaIndices, isSwapped ? mode.indexBits : mode.secondIndexBits,
                 0xFF000000, partition, 1);

  BitStream stream;
  stream.write(1U << Number, Number + 1);
  stream.write(fields.partition, mode.partitionBits);
  if (hasTwoLines) stream.write(fields.rotation, 2);
  if (Number == 4) stream.write(isSwapped, 1);
  for (int channel = 0; channel < (mode.alphaBits > 0 ? 4 : 3); ++channel) {
    const int bits = channel < 3 ? mode.colorBits : mode.alphaBits;
    for (int end = 0; end < 2 * mode.subsetCount; ++end)
      stream.write((fields.ends[end / 2][end % 2] >> 8 * channel & 255) >> (8 - bits), bits);
  }
  for (int end = 0; mode.parity != Parity::None && end < 2 * mode.subsetCount;
       end += mode.parity == Parity::ForBothEnds ? 2 : 1)
    stream.write(fields.ends[end / 2][end % 2] >> (7 - mode.colorBits) & 1, 1);
  writeIndices<mode.indexBits, mode.subsetCount>(
      stream, isSwapped ? fields.alphaIndices : fields.indices, partition);
  if constexpr (hasTwoLines)
    writeIndices<mode.secondIndexBits, 1>(stream, isSwapped ? fields.indices : fields.alphaIndices,
                                          partition);
  return stream.bits();
}

using DecodedEnds = std::array<std::array<int, 4>, 6>;

DecodedEnds readEnds(BitStream& stream, const Bc7Mode& mode) {
  DecodedEnds ends{};
  const auto bitsOf = [&](int channel) { return channel < 3 ? mode.colorBits : mode.alphaBits; };
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsetCount; ++end)
      ends[end][channel] = stream.read(bitsOf(channel));
  }
  const int parityBits = mode.parity == Parity::None ? 0 : 1;
  for (int end = 0, parity = 0; end < 2 * mode.subsetCount; ++end) {
    if (mode.parity == Parity::ForEachEnd || end % 2 == 0) parity = stream.read(parityBits);
    for (int channel = 0; channel < 4; ++channel) {
      int& value = ends[end][channel];
      value = bitsOf(channel) == 0
                  ? 255
                  : expandedToByte(value << parityBits | parity, bitsOf(channel) + parityBits);
    }
  }
  return ends;
}

std::array<int, 16> readWeights(BitStream& stream, int bits, Partition partition) {
  std::array<int, 16> weights;
  for (std::size_t texel = 0; texel < 16; ++texel)
    weights[texel] = weightOfIndex(stream.read(bits - partition.isAnchor(texel)), bits);
  return weights;
}

}  // namespace

BlockBits packBc7(Bc7Fields fields) {
  static constexpr BlockBits (*packers[])(Bc7Fields) = {packInMode<0>, packInMode<1>, packInMode<2>,
                                                        packInMode<3>, packInMode<4>, packInMode<5>,
                                                        packInMode<6>, packInMode<7>};
  return packers[fields.mode](fields);
}

Bc7Fields bc7FieldsOfOneColor(std::array<std::uint8_t, 4> color) {
  // For each byte, two ends of seven bits whose colour at index 1 is that byte.
  static constexpr auto endsOfBytes = [] {
    std::array<std::array<std::uint32_t, 2>, 256> all{};
    for (int pair = 0; pair < 128 * 128; ++pair) {
      const int first = expandedToByte(pair / 128, 7);
      const int second = expandedToByte(pair % 128, 7);
      all[blended(first, second, weightOfIndex(1, 2))] = {static_cast<std::uint32_t>(first),
                                                          static_cast<std::uint32_t>(second)};
    }
    return all;
  }();
  Bc7Fields fields{.mode = 5, .indices = onePerTexel};
  for (std::size_t end = 0; end < 2; ++end) {
    fields.ends[0][end] = endsOfBytes[color[0]][end] | endsOfBytes[color[1]][end] << 8 |
                          endsOfBytes[color[2]][end] << 16 | std::uint32_t{color[3]} << 24;
  }
  return fields;
}

Block decodeBc7(const BlockBits& bits) {
  if (bits[0] == 0) return {};  // The specification gives a block with no mode this colour.
  BitStream stream(bits);
  const int number = std::countr_zero(bits[0]);
  const Bc7Mode& mode = bc7Modes[number];
  stream.read(number + 1);
  const Partition partition = partitionOf(mode.subsetCount, stream.read(mode.partitionBits));
  const int rotation = stream.read(mode.secondIndexBits > 0 ? 2 : 0);
  const bool isSwapped = stream.read(number == 4 ? 1 : 0) != 0;
  const DecodedEnds ends = readEnds(stream, mode);
  std::array ofColor = readWeights(stream, mode.indexBits, partition);
  std::array ofAlpha =
      mode.secondIndexBits > 0 ? readWeights(stream, mode.secondIndexBits, partition) : ofColor;
  if (isSwapped) std::swap(ofColor, ofAlpha);

  Block block;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    const std::size_t first = 2 * partition.subsetOf(texel);
    for (std::size_t channel = 0; channel < 4; ++channel) {
      block[texel][channel] =
          static_cast<std::uint8_t>(blended(ends[first][channel], ends[first + 1][channel],
                                            (channel < 3 ? ofColor : ofAlpha)[texel]));
    }
    if (rotation > 0) std::swap(block[texel][3], block[texel][rotation - 1]);
  }
  return block;
}

}  // namespace kiln::pipeline
