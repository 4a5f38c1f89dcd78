#include "pipeline/builders/texture/blocks/bc1_format.hpp"

#include <algorithm>
#include <cstring>

namespace kiln::pipeline {
namespace {

struct ColorHalf {
  std::array<std::uint16_t, 2> ends;
  std::uint32_t codes;
};

constexpr std::uint8_t mixed(int first, int second, int step, int steps) {
  return static_cast<std::uint8_t>((first * (steps - step) + second * step + steps / 2) / steps);
}

std::array<std::array<std::uint8_t, 4>, 4> paletteOf(const ColorHalf& half, bool hasHoles) {
  const auto widened = [](int value, int bits) {
    return static_cast<std::uint8_t>(value << (8 - bits) | value >> (2 * bits - 8));
  };
  std::array<std::array<std::uint8_t, 4>, 4> palette{};
  for (std::size_t end = 0; end < 2; ++end)
    palette[end] = {widened(half.ends[end] >> 11, 5), widened(half.ends[end] >> 5 & 63, 6),
                    widened(half.ends[end] & 31, 5), 255};
  for (std::size_t at = 0; at < 4; ++at) {
    palette[2][at] = hasHoles ? mixed(palette[0][at], palette[1][at], 1, 2)
                              : mixed(palette[0][at], palette[1][at], 1, 3);
    palette[3][at] = hasHoles ? 0 : mixed(palette[0][at], palette[1][at], 2, 3);
  }
  return palette;
}

}  // namespace

Block decodeColorHalf(const std::uint8_t* half, bool mayHaveHoles) {
  ColorHalf own;
  std::memcpy(&own, half, sizeof(own));
  const auto palette = paletteOf(own, mayHaveHoles && own.ends[0] <= own.ends[1]);
  Block block;
  for (std::size_t texel = 0; texel < 16; ++texel)
    block[texel] = palette[own.codes >> 2 * texel & 3];
  return block;
}

void decodeChannelHalf(const std::uint8_t* half, std::size_t channel, Block& block) {
  std::array<std::uint8_t, 8> palette{half[0], half[1], 0, 0, 0, 0, 0, 255};
  for (int step = 1; step < (half[0] > half[1] ? 7 : 5); ++step)
    palette[step + 1] =
        half[0] > half[1] ? mixed(half[0], half[1], step, 7) : mixed(half[0], half[1], step, 5);
  std::uint64_t bits = 0;
  std::memcpy(&bits, half, sizeof(bits));
  for (std::size_t texel = 0; texel < 16; ++texel)
    block[texel][channel] = palette[bits >> (16 + 3 * texel) & 7];
}

bool punchHoles(const Block& block, int cutoff, std::uint8_t* half) {
  if (std::ranges::none_of(block, [&](const auto& texel) { return texel[3] < cutoff; }))
    return false;
  ColorHalf own;
  std::memcpy(&own, half, sizeof(own));
  std::ranges::sort(own.ends);
  const auto palette = paletteOf(own, true);
  own.codes = 0;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    std::array<int, 4> distances{0, 0, 0, block[texel][3] < cutoff ? -1 : INT32_MAX};
    for (std::size_t at = 0; at < 9; ++at) {
      const int gap = palette[at / 3][at % 3] - block[texel][at % 3];
      distances[at / 3] += gap * gap;
    }
    own.codes |= static_cast<std::uint32_t>(std::ranges::min_element(distances) - distances.begin())
                 << 2 * texel;
  }
  std::memcpy(half, &own, sizeof(own));
  return true;
}

}  // namespace kiln::pipeline
