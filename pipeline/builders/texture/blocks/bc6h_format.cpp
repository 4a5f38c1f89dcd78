#include "pipeline/builders/texture/blocks/bc6h_format.hpp"

#include <algorithm>
#include <vector>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/blocks/bit_stream.hpp"

namespace kiln::pipeline {
namespace {

// clang-format off
constexpr Bc6hMode allBc6hModes[] = {
    {15, 1, 16, {4, 4, 4}, "rw9:0 gw9:0 bw9:0 rx3:0 rw10:15 gx3:0 gw10:15 bx3:0 bw10:15"},
    {11, 1, 12, {8, 8, 8}, "rw9:0 gw9:0 bw9:0 rx7:0 rw10:11 gx7:0 gw10:11 bx7:0 bw10:11"},
    {7, 1, 11, {9, 9, 9}, "rw9:0 gw9:0 bw9:0 rx8:0 rw10 gx8:0 gw10 bx8:0 bw10"},
    {2, 2, 11, {5, 4, 4}, "rw9:0 gw9:0 bw9:0 rx4:0 rw10 gy3:0 gx3:0 gw10 bz0 gz3:0 bx3:0 bw10 bz1 by3:0 ry4:0 bz2 rz4:0 bz3"},
    {6, 2, 11, {4, 5, 4}, "rw9:0 gw9:0 bw9:0 rx3:0 rw10 gz4 gy3:0 gx4:0 gw10 gz3:0 bx3:0 bw10 bz1 by3:0 ry3:0 bz0 bz2 rz3:0 gy4 bz3"},
    {10, 2, 11, {4, 4, 5}, "rw9:0 gw9:0 bw9:0 rx3:0 rw10 by4 gy3:0 gx3:0 gw10 bz0 gz3:0 bx4:0 bw10 by3:0 ry3:0 bz1 bz2 rz3:0 bz4 bz3"},
    {3, 1, 10, {10, 10, 10}, "rw9:0 gw9:0 bw9:0 rx9:0 gx9:0 bx9:0"},
    {0, 2, 10, {5, 5, 5}, "gy4 by4 bz4 rw9:0 gw9:0 bw9:0 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3"},
    {14, 2, 9, {5, 5, 5}, "rw8:0 by4 gw8:0 gy4 bw8:0 bz4 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3"},
    {18, 2, 8, {6, 5, 5}, "rw7:0 gz4 by4 gw7:0 bz2 gy4 bw7:0 bz3 bz4 rx5:0 gy3:0 gx4:0 bz0 gz3:0 bx4:0 bz1 by3:0 ry5:0 rz5:0"},
    {22, 2, 8, {5, 6, 5}, "rw7:0 bz0 by4 gw7:0 gy5 gy4 bw7:0 gz5 bz4 rx4:0 gz4 gy3:0 gx5:0 gz3:0 bx4:0 bz1 by3:0 ry4:0 bz2 rz4:0 bz3"},
    {26, 2, 8, {5, 5, 6}, "rw7:0 bz1 by4 gw7:0 by5 gy4 bw7:0 bz5 bz4 rx4:0 gz4 gy3:0 gx4:0 bz0 gz3:0 bx5:0 by3:0 ry4:0 bz2 rz4:0 bz3"},
    {1, 2, 7, {6, 6, 6}, "gy5 gz4 gz5 rw6:0 bz0 bz1 by4 gw6:0 by5 bz2 gy4 bw6:0 bz3 bz5 bz4 rx5:0 gy3:0 gx5:0 gz3:0 bx5:0 by3:0 ry5:0 rz5:0"},
    {30, 2, 6, {6, 6, 6}, "rw5:0 gz4 bz0 bz1 by4 gw5:0 gy5 by5 bz2 gy4 bw5:0 gz5 bz3 bz5 bz4 rx5:0 gy3:0 gx5:0 gz3:0 bx5:0 by3:0 ry5:0 rz5:0"},
};
// clang-format on

struct BitOfEnd {
  std::size_t end;
  std::size_t channel;
  int bit;
};

std::vector<BitOfEnd> parseLayout(std::string_view layout) {
  std::vector<BitOfEnd> bits;
  for (const std::string_view field : split(layout, ' ')) {
    const std::vector<std::string_view> range = split(field.substr(2), ':');
    const int first = std::stoi(std::string(range.back()));
    const int last = std::stoi(std::string(range.front()));
    for (int step = 0; step <= std::abs(last - first); ++step)
      bits.push_back({static_cast<std::size_t>(field[1] - 'w'),
                      std::string_view("rgb").find(field[0]),
                      first + (last < first ? -step : step)});
  }
  return bits;
}

std::span<const BitOfEnd> bitsOfEndsIn(const Bc6hMode& mode) {
  static const auto all = [] {
    std::array<std::vector<BitOfEnd>, std::size(allBc6hModes)> lists;
    std::ranges::transform(allBc6hModes, lists.begin(), parseLayout, &Bc6hMode::layout);
    return lists;
  }();
  return all[&mode - allBc6hModes];
}

}  // namespace

std::span<const Bc6hMode> bc6hModes() { return allBc6hModes; }

BlockBits packBc6h(const Bc6hFields& fields) {
  const Bc6hMode& mode = *fields.mode;
  BitStream stream;
  stream.write(mode.code, mode.code < 2 ? 2 : 5);
  for (const auto [end, channel, bit] : bitsOfEndsIn(mode))
    stream.write(
        (fields.ends[end][channel] - (end > 0 && mode.hasDeltas() ? fields.ends[0][channel] : 0)) >>
                bit &
            1,
        1);
  if (mode.subsetCount == 2) stream.write(fields.partition, 5);
  const Partition partition = partitionOf(mode.subsetCount, fields.partition);
  for (std::size_t texel = 0; texel < 16; ++texel)
    stream.write(fields.indices[texel], mode.indexBits() - partition.isAnchor(texel));
  return stream.bits();
}

HalfBlock decodeBc6h(const BlockBits& bits) {
  BitStream stream(bits);
  const int code = stream.read((bits[0] & 2) == 0 ? 2 : 5);
  Bc6hFields fields{std::ranges::find(allBc6hModes, code, &Bc6hMode::code)};
  if (fields.mode == std::end(allBc6hModes))
    return {};  // The specification makes the four other codes black.
  const Bc6hMode& mode = *fields.mode;
  for (const auto [end, channel, bit] : bitsOfEndsIn(mode))
    fields.ends[end][channel] |= stream.read(1) << bit;
  for (std::size_t at = 3; at < 12 && mode.hasDeltas(); ++at) {
    int& value = fields.ends[at / 3][at % 3];
    const int sign = 1 << (mode.deltaBits[at % 3] - 1);
    value = (fields.ends[0][at % 3] + (value ^ sign) - sign) & ((1 << mode.endBits) - 1);
  }
  const Partition partition =
      partitionOf(mode.subsetCount, stream.read(mode.subsetCount == 2 ? 5 : 0));
  HalfBlock block;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    const int index = stream.read(mode.indexBits() - partition.isAnchor(texel));
    for (std::size_t channel = 0; channel < 3; ++channel)
      block[texel][channel] =
          static_cast<std::uint16_t>(fields.valueAt(partition.subsetOf(texel), index, channel));
  }
  return block;
}

}  // namespace kiln::pipeline
