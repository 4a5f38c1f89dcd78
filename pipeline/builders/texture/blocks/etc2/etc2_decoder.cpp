// Each half of a block is one big-endian number of 64 bits, and its texels run down the columns.

#include <algorithm>

#include "pipeline/builders/texture/blocks/etc2/etc2.hpp"

namespace kiln::pipeline {
namespace {

using WideColor = std::array<int, 3>;

class EtcHalf {
 public:
  explicit EtcHalf(const std::uint8_t* bytes) {
    for (std::size_t at = 0; at < 8; ++at) bits_ = bits_ << 8 | bytes[at];
  }

  // Returns the bits from `high` down to `low`.
  int operator()(int high, int low) const {
    return static_cast<int>(bits_ >> low & ((1U << (high - low + 1)) - 1));
  }
  // Returns the two bits of a texel's index in a half of colours.
  int indexOf(int x, int y) const {
    return (*this)(16 + 4 * x + y, 16 + 4 * x + y) << 1 | (*this)(4 * x + y, 4 * x + y);
  }

 private:
  std::uint64_t bits_ = 0;
};

int byteOfBits(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }
WideColor colorOfNibbles(int red, int green, int blue) { return {17 * red, 17 * green, 17 * blue}; }
WideColor lighter(WideColor color, int step) {
  return {color[0] + step, color[1] + step, color[2] + step};
}

Block blockOf(auto colorAt) {
  Block block;
  for (int texel = 0; texel < 16; ++texel) {
    const WideColor color = colorAt(texel % 4, texel / 4);
    for (std::size_t at = 0; at < 3; ++at)
      block[texel][at] = static_cast<std::uint8_t>(std::clamp(color[at], 0, 255));
    block[texel][3] = 255;
  }
  return block;
}

constexpr int paintDistances[] = {3, 6, 11, 16, 23, 32, 41, 64};

Block decodeModeT(EtcHalf bits) {
  const WideColor second = colorOfNibbles(bits(47, 44), bits(43, 40), bits(39, 36));
  const int distance = paintDistances[bits(35, 34) << 1 | bits(32, 32)];
  const std::array paints{
      colorOfNibbles(bits(60, 59) << 2 | bits(57, 56), bits(55, 52), bits(51, 48)),
      lighter(second, distance), second, lighter(second, -distance)};
  return blockOf([&](int x, int y) { return paints[bits.indexOf(x, y)]; });
}

Block decodeModeH(EtcHalf bits) {
  const WideColor first = colorOfNibbles(bits(62, 59), bits(58, 56) << 1 | bits(52, 52),
                                         bits(51, 51) << 3 | bits(49, 47));
  const WideColor second = colorOfNibbles(bits(46, 43), bits(42, 39), bits(38, 35));
  const int distance =
      paintDistances[bits(34, 34) << 2 | bits(32, 32) << 1 | (first >= second ? 1 : 0)];
  const std::array paints{lighter(first, distance), lighter(first, -distance),
                          lighter(second, distance), lighter(second, -distance)};
  return blockOf([&](int x, int y) { return paints[bits.indexOf(x, y)]; });
}

Block decodePlane(EtcHalf bits) {
  const auto colorOf = [](int red, int green, int blue) {
    return WideColor{byteOfBits(red, 6), byteOfBits(green, 7), byteOfBits(blue, 6)};
  };
  const WideColor origin = colorOf(bits(62, 57), bits(56, 56) << 6 | bits(54, 49),
                                   bits(48, 48) << 5 | bits(44, 43) << 3 | bits(41, 39));
  const WideColor right = colorOf(bits(38, 34) << 1 | bits(32, 32), bits(31, 25), bits(24, 19));
  const WideColor below = colorOf(bits(18, 13), bits(12, 6), bits(5, 0));
  return blockOf([&](int x, int y) {
    WideColor color;
    for (std::size_t at = 0; at < 3; ++at)
      color[at] =
          (x * (right[at] - origin[at]) + y * (below[at] - origin[at]) + 4 * origin[at] + 2) >> 2;
    return color;
  });
}

// The block has two sides with a colour each. A second colour out of range marks another mode.
Block decodeEtcColors(EtcHalf bits) {
  static constexpr int steps[][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                     {18, 60}, {24, 80}, {33, 106}, {47, 183}};
  std::array<WideColor, 2> sides;
  for (int at = 0; at < 3; ++at) {
    const int top = 63 - 8 * at;
    const int second = bits(top, top - 4) + (bits(top - 5, top - 7) ^ 4) - 4;
    const bool hasDifference = bits(33, 33) != 0;
    if (hasDifference && (second < 0 || second > 31))
      return at == 0 ? decodeModeT(bits) : at == 1 ? decodeModeH(bits) : decodePlane(bits);
    sides[0][at] = hasDifference ? byteOfBits(bits(top, top - 4), 5) : 17 * bits(top, top - 3);
    sides[1][at] = hasDifference ? byteOfBits(second, 5) : 17 * bits(top - 4, top - 7);
  }
  return blockOf([&](int x, int y) {
    const int side = (bits(32, 32) != 0 ? y : x) / 2;
    const int index = bits.indexOf(x, y);
    return lighter(sides[side],
                   steps[bits(39 - 3 * side, 37 - 3 * side)][index % 2] * (index < 2 ? 1 : -1));
  });
}

void decodeEac(EtcHalf bits, std::size_t channel, Block& block) {
  // The other four steps of a row are one less than these, and positive.
  static constexpr int steps[16][4] = {{3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13},
                                       {3, 6, 8, 12}, {3, 7, 9, 11},  {4, 7, 8, 11}, {3, 5, 8, 11},
                                       {2, 6, 8, 10}, {2, 5, 8, 10},  {2, 4, 8, 10}, {2, 5, 7, 10},
                                       {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9}};
  const int scale = bits(55, 52);
  for (int place = 0; place < 16; ++place) {
    const int index = bits(47 - 3 * place, 45 - 3 * place);
    const int step = index < 4 ? -steps[bits(51, 48)][index] : steps[bits(51, 48)][index - 4] - 1;
    const int elevenBits =
        std::clamp(8 * bits(63, 56) + 4 + step * std::max(8 * scale, 1), 0, 2047);
    block[place % 4 * 4 + place / 4][channel] =
        static_cast<std::uint8_t>(channel == 3 ? std::clamp(bits(63, 56) + step * scale, 0, 255)
                                               : (elevenBits * 255 + 1023) / 2047);
  }
}

}  // namespace

Block decodeEtc2(const std::uint8_t* bits, TextureFormat format) {
  if (format == TextureFormat::EacR11 || format == TextureFormat::EacRg11) {
    Block block = blockOf([](int, int) { return WideColor(); });
    decodeEac(EtcHalf(bits), 0, block);
    if (format == TextureFormat::EacRg11) decodeEac(EtcHalf(bits + 8), 1, block);
    return block;
  }
  if (infoOf(format).blockSize == 8) return decodeEtcColors(EtcHalf(bits));
  Block block = decodeEtcColors(EtcHalf(bits + 8));
  decodeEac(EtcHalf(bits), 3, block);
  return block;
}

}  // namespace kiln::pipeline
