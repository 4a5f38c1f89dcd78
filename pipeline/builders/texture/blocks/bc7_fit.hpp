// Fits the lines of BC7 blocks whose mode and partition are already chosen.
#pragma once

#include <algorithm>

#include "pipeline/builders/texture/blocks/bc7_format.hpp"
#include "pipeline/builders/texture/blocks/block_lanes.hpp"

namespace kiln::pipeline {
namespace {

// A Format for line_fit.hpp. `KeepsOpaque` is for mode 6, whose alpha is 255 only with parity 1.
template <std::size_t N, int EndBits, Parity OwnParity, int IndexBits, bool KeepsOpaque = false>
struct Bc7Line {
  static constexpr std::size_t channelCount = N;
  static constexpr int lastIndex = (1 << IndexBits) - 1;
  static constexpr auto parities = [] {
    using Pair = std::array<float, 2>;
    if constexpr (OwnParity == Parity::None || KeepsOpaque)
      return std::array<Pair, 1>{Pair{1, 1}};
    else if constexpr (OwnParity == Parity::ForBothEnds)
      return std::array{Pair{0, 0}, Pair{1, 1}};
    else
      return std::array{Pair{0, 0}, Pair{1, 1}, Pair{0, 1}, Pair{1, 0}};
  }();

  static Floats nearestEnd(Floats value, std::size_t /*channel*/, Floats parity) {
    if constexpr (OwnParity == Parity::None) return nearestByteOfBits(value, EndBits);
    constexpr float last = (1 << EndBits) - 1;
    return byteOfCode(
        2 * rounded(within(value * ((last + 0.5F) / 255) - 0.5F * parity, 0, last)) + parity,
        EndBits + 1);
  }
  static Floats stepped(Floats end, std::size_t channel, float steps) {
    const Floats parity = floatsOf(intsOf(end) >> std::max(7 - EndBits, 0) & 1);
    return nearestEnd(end + steps * (256 >> EndBits), channel, parity);
  }
  static Floats weightOf(Floats index) {
    return rounded(index * (64.0F / lastIndex)) * (1 / 64.0F);
  }
  static Floats decoded(Floats value) { return rounded(value + 0x1p-8F); }
};

// One way to fit a block. Mode 4 has two, and mode 6 has one for opaque blocks and one for others.
enum Way : std::uint8_t {
  Mode0,
  Mode1,
  Mode2,
  Mode3,
  Mode4,
  Mode5,
  Mode6,
  Mode7,
  Mode4Swapped,
  Mode6Opaque,
  WayCount
};

constexpr int modeOf(Way way) { return way == Mode4Swapped ? 4 : way == Mode6Opaque ? 6 : way; }

struct Bc7Fit {
  std::array<std::array<Ints, 2>, 3> ends{};
  std::array<Floats, 4> indices{};
  std::array<Floats, 4> alphaIndices{};
  Floats error{};

  // A line of one channel is for alpha.
  template <std::size_t N>
  void add(const Line<N>& line, std::size_t subset) {
    for (std::size_t end = 0; end < 2; ++end)
      ends[subset][end] |= packed(line.ends[end], N == 1 ? 3 : 0);
    for (std::size_t row = 0; row < 4; ++row)
      (N == 1 ? alphaIndices : indices)[row] += line.rowsOfIndices[row];
    error += line.error;
  }
};

// A variant is the partition, or in modes 4 and 5 the rotation.
template <Way OwnWay>
Bc7Fit fitInWay(PackedTexels texels, const PerLane<std::uint32_t>& variants, Search search) {
  constexpr Bc7Mode mode = bc7Modes[modeOf(OwnWay)];
  Bc7Fit fitted;
  if constexpr (mode.secondIndexBits > 0) {
    const Ints shift = (intsOf(variants) + 3) % 4 * 8;
    for (Ints& texel : texels) {
      const Ints difference = (texel >> shift ^ texel >> 24) & 255;
      texel ^= difference << shift ^ difference << 24;
    }
    constexpr bool isSwapped = OwnWay == Mode4Swapped;
    using OfColor =
        Bc7Line<3, mode.colorBits, Parity::None, isSwapped ? mode.secondIndexBits : mode.indexBits>;
    using OfAlpha =
        Bc7Line<1, mode.alphaBits, Parity::None, isSwapped ? mode.indexBits : mode.secondIndexBits>;
    const Members everyTexel = membersOf(Ints{}, 0);
    fitted.add(LineFitter<OfColor>(unpacked<3>(texels), everyTexel).fit(search), 0);
    fitted.add(LineFitter<OfAlpha>(unpacked<1>(texels, 3), everyTexel).fit(search), 0);
  } else {
    constexpr std::size_t channelCount = mode.alphaBits > 0 && OwnWay != Mode6Opaque ? 4 : 3;
    using Format =
        Bc7Line<channelCount, mode.colorBits, mode.parity, mode.indexBits, OwnWay == Mode6Opaque>;
    PerLane<std::uint32_t> subsets;
    for (std::size_t lane = 0; lane < laneCount; ++lane)
      subsets[lane] = partitionOf(mode.subsetCount, variants[lane]).subsets;
    const Texels<channelCount> colors = unpacked<channelCount>(texels);
    for (int subset = 0; subset < mode.subsetCount; ++subset)
      fitted.add(LineFitter<Format>(colors, membersOf(intsOf(subsets), subset)).fit(search),
                 subset);
    if (OwnWay == Mode6Opaque)
      for (Ints& end : fitted.ends[0]) end |= ~0xFFFFFF;
  }
  return fitted;
}

}  // namespace
}  // namespace kiln::pipeline
