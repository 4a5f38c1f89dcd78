#include "preview/texels.hpp"

#include <algorithm>
#include <cmath>

namespace kiln::preview {
namespace {

std::uint8_t mix(unsigned first, unsigned second, unsigned step, unsigned steps) {
  return static_cast<std::uint8_t>((first * (steps - step) + second * step) / steps);
}

Color colorOf565(unsigned bits) {
  const auto widen = [](unsigned value, int width) {
    return static_cast<std::uint8_t>(value << (8 - width) | value >> (2 * width - 8));
  };
  return {widen(bits >> 11, 5), widen(bits >> 5 & 63, 6), widen(bits & 31, 5), 255};
}

Color colorInBlock(Bytes block, unsigned texel, bool mayHaveHoles) {
  const auto ends = recordAt<std::array<std::uint16_t, 2>>(block);
  const unsigned choice = recordAt<std::uint32_t>(block, 4) >> 2 * texel & 3;
  if (choice < 2) return colorOf565(ends[choice]);
  const unsigned steps = mayHaveHoles && ends[0] <= ends[1] ? 2 : 3;
  if (choice > steps) return {};
  Color color = colorOf565(ends[0]);
  std::ranges::transform(color, colorOf565(ends[1]), color.begin(),
                         [&](unsigned a, unsigned b) { return mix(a, b, choice - 1, steps); });
  return color;
}

std::uint8_t channelInBlock(Bytes block, unsigned texel) {
  const auto ends = recordAt<std::array<std::uint8_t, 2>>(block);
  const auto choice = static_cast<unsigned>(recordAt<std::uint64_t>(block) >> (16 + 3 * texel) & 7);
  if (choice < 2) return ends[choice];
  if (ends[0] > ends[1]) return mix(ends[0], ends[1], choice - 1, 7);
  return choice < 6 ? mix(ends[0], ends[1], choice - 1, 5) : choice == 6 ? 0 : 255;
}

Color colorOfHalves(Bytes texel) {
  Color color{};
  for (std::size_t at = 0; at < 4; ++at) {
    const auto half = recordAt<std::uint16_t>(texel, 2 * at);
    const int exponent = half >> 10 & 31;
    const double size =
        std::ldexp((half & 1023) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    const double value = half >> 15 != 0 ? 0 : std::min(size, 1.0);
    color[at] =
        static_cast<std::uint8_t>(std::lround(255 * (at < 3 ? std::pow(value, 1 / 2.2) : value)));
  }
  return color;
}

}  // namespace

Color texelAt(TextureFormat format, const TextureLevel& level, std::uint32_t x, std::uint32_t y) {
  const TextureFormatInfo info = infoOf(format);
  const Bytes block = level.data.subspan(std::size_t{y / info.blockSide} * level.rowSize +
                                         x / info.blockSide * info.blockSize);
  const unsigned texel = y % 4 * 4 + x % 4;
  using enum TextureFormat;
  switch (format) {
    case Rgba16f: return colorOfHalves(block);
    case Rgba8:
    case Rgba8Srgb: return recordAt<Color>(block);
    case Bc1:
    case Bc1Srgb: return colorInBlock(block, texel, true);
    case Bc4: return {channelInBlock(block, texel), 0, 0, 255};
    case Bc5:
      return {channelInBlock(block, texel), channelInBlock(block.subspan(8), texel), 0, 255};
    case Bc3:
    case Bc3Srgb: break;
  }
  Color color = colorInBlock(block.subspan(8), texel, false);
  color[3] = channelInBlock(block, texel);
  return color;
}

}  // namespace kiln::preview
