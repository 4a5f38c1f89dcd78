#include "pipeline/builders/texture/write/texture_encoder.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/srgb.hpp"
#include "pipeline/builders/texture/blocks.hpp"

namespace kiln::pipeline {
namespace {

// From light, in steps far finer than sRGB's, to the nearest byte.
using SrgbTable = std::array<std::uint8_t, 0x10000>;

SrgbTable makeSrgbTable() {
  SrgbTable table;
  std::size_t at = 0;
  for (int byte = 0; byte < 256; ++byte) {
    const double end = linearFromSrgb((byte + 0.5) / 255) * 0xFFFF;
    for (; at < table.size() && static_cast<double>(at) < end; ++at)
      table[at] = static_cast<std::uint8_t>(byte);
  }
  return table;
}

void toBytes(std::span<const Texel> row, bool isSrgb, std::uint8_t* out) {
  static const SrgbTable srgb = makeSrgbTable();
  for (const Texel& texel : row) {
    std::array<int, 4> whole;
    for (std::size_t at = 0; at < 4; ++at)
      whole[at] = meshopt_quantizeUnorm(texel[at], isSrgb && at < 3 ? 16 : 8);
    for (std::size_t at = 0; at < 4; ++at)
      *out++ = isSrgb && at < 3 ? srgb[whole[at]] : static_cast<std::uint8_t>(whole[at]);
  }
}

void toHalves(std::span<const Texel> row, std::uint8_t* out) {
  constexpr float largestHalf = 65504;
  for (const float number : std::span(row[0].data(), 4 * row.size())) {
    const std::uint16_t half = meshopt_quantizeHalf(std::min(number, largestHalf));
    std::memcpy(out, &half, sizeof(half));
    out += sizeof(half);
  }
}

// A block that hangs over the edge repeats the last texels.
void toBlocks(const Picture& picture, std::size_t top, TextureFormat format, float cutoff,
              std::span<Texel> row, std::uint8_t* out) {
  const std::size_t width = row.size();
  std::vector<std::uint8_t> bytes(16 * width);
  for (std::size_t y = 0; y < 4; ++y) {
    picture.readRow(std::min<std::size_t>(top + y, picture.size.height - 1), row);
    toBytes(row, infoOf(format).isSrgb, &bytes[4 * y * width]);
  }
  for (std::size_t left = 0; left < width; left += 4, out += infoOf(format).blockSize) {
    Block block;
    for (std::size_t texel = 0; texel < 16; ++texel)
      std::copy_n(&bytes[4 * (texel / 4 * width + std::min(left + texel % 4, width - 1))], 4,
                  &block[4 * texel]);
    compressBlock(block, format, static_cast<int>(std::ceil(255 * cutoff)), out);
  }
}

void encodeLevel(const Picture& picture, const TextureLevel& shape, TextureFormat format,
                 float cutoff, std::uint8_t* data) {
  const TextureFormatInfo info = infoOf(format);
  forRunsOfRows(shape.rowCount, std::size_t{shape.width} * info.blockSide,
                [&](std::size_t begin, std::size_t end) {
                  std::vector<Texel> row(shape.width);
                  for (std::size_t y = begin; y < end; ++y) {
                    std::uint8_t* const out = data + y * shape.rowSize;
                    if (info.blockSide > 1) {
                      toBlocks(picture, y * info.blockSide, format, cutoff, row, out);
                      continue;
                    }
                    picture.readRow(y, row);
                    format == TextureFormat::Rgba16f ? toHalves(row, out)
                                                     : toBytes(row, info.isSrgb, out);
                  }
                });
}

DdsHeader headerFor(const TextureView& texture) {
  constexpr std::uint32_t usualFields =
      0x21007;  // Capabilities, size, pixel format and level count.
  constexpr std::uint32_t pitchField = 0x8;
  constexpr std::uint32_t linearSizeField = 0x80000;
  constexpr std::uint32_t isTexture = 0x1000;
  constexpr std::uint32_t hasMips = 0x400008;
  const bool hasBlocks = infoOf(texture.format).blockSide > 1;
  const TextureLevel top = texture.shapeOf(0);
  return {.flags = usualFields | (hasBlocks ? linearSizeField : pitchField),
          .height = texture.height,
          .width = texture.width,
          .pitchOrLinearSize = hasBlocks ? static_cast<std::uint32_t>(top.size()) : top.rowSize,
          .levelCount = texture.levelCount,
          .capabilities = {isTexture | (texture.levelCount > 1 ? hasMips : 0)},
          .format = texture.format};
}

}  // namespace

std::string encodeTexture(std::span<const Picture> levels, TextureFormat format, float cutoff) {
  const TextureView texture{format, levels[0].size.width, levels[0].size.height,
                            static_cast<std::uint32_t>(levels.size())};
  std::string bytes;
  bytes.reserve(texture.shapeOf(0).size() * 3 / 2);
  appendRecord(bytes, headerFor(texture));
  for (std::uint32_t number = 0; number < texture.levelCount; ++number) {
    const TextureLevel shape = texture.shapeOf(number);
    encodeLevel(levels[number], shape, format, cutoff,
                reinterpret_cast<std::uint8_t*>(appendRoom(bytes, shape.size())));
  }
  const std::uint64_t checksum = ddsChecksumOf(std::as_bytes(std::span(bytes)));
  std::memcpy(&bytes[offsetof(DdsHeader, checksum)], &checksum, sizeof(checksum));
  return bytes;
}

}  // namespace kiln::pipeline
