#include "pipeline/builders/texture/blocks/block_decoder.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/builders/texture/blocks/astc/astc.hpp"
#include "pipeline/builders/texture/blocks/bc1_format.hpp"
#include "pipeline/builders/texture/blocks/bc6h.hpp"
#include "pipeline/builders/texture/blocks/bc7_format.hpp"
#include "pipeline/builders/texture/blocks/etc2/etc2.hpp"

namespace kiln::pipeline {
namespace {

BlockBits blockBitsAt(const std::uint8_t* block) {
  BlockBits bits;
  std::memcpy(&bits, block, sizeof(bits));
  return bits;
}

Block decodeFourByFour(TextureFormat format, const std::uint8_t* bits) {
  using enum TextureFormat;
  Block block;
  switch (format) {
    case Bc1:
    case Bc1Srgb: return decodeColorHalf(bits, true);
    case Bc3:
    case Bc3Srgb:
      block = decodeColorHalf(bits + 8, false);
      decodeChannelHalf(bits, 3, block);
      return block;
    case Bc4:
    case Bc5:
      block.fill({0, 0, 0, 255});
      decodeChannelHalf(bits, 0, block);
      if (format == Bc5) decodeChannelHalf(bits + 8, 1, block);
      return block;
    case Bc7:
    case Bc7Srgb: return decodeBc7(blockBitsAt(bits));
    default: return decodeEtc2(bits, format);
  }
}

}  // namespace

void decodeToBytes(const TextureFormatInfo& info, const std::uint8_t* block, std::uint8_t* texels,
                   Effort effort) {
  if (isAstc(info.format)) return AstcCodec::of(info.format, effort).decode(block, texels);
  if (info.format == TextureFormat::R8)
    return void(std::ranges::copy(Block::value_type{*block, 0, 0, 255}, texels));
  if (info.blockSide == 1) return void(std::memcpy(texels, block, 4));
  const Block decoded = decodeFourByFour(info.format, block);
  std::memcpy(texels, &decoded, sizeof(decoded));
}

void decodeToFloats(const TextureFormatInfo& info, const std::uint8_t* block, Texel* texels) {
  if (info.format == TextureFormat::Rgba16f) {
    std::array<std::uint16_t, 4> halves;
    std::memcpy(&halves, block, sizeof(halves));
    std::ranges::transform(halves, texels->begin(), [](std::uint16_t half) {
      return finiteOf(meshopt_dequantizeHalf(half));
    });
  } else if (info.format == TextureFormat::Bc6h) {
    for (const auto& [red, green, blue] : decodeBc6h(blockBitsAt(block)))
      *texels++ = {meshopt_dequantizeHalf(red), meshopt_dequantizeHalf(green),
                   meshopt_dequantizeHalf(blue), 1};
  } else {
    std::array<std::uint8_t, 4 * mostTexelsInBlock> bytes;
    decodeToBytes(info, block, bytes.data());
    for (std::size_t at = 0; at < std::size_t{4} * info.blockSide * info.blockSide; ++at)
      texels[at / 4][at % 4] = static_cast<float>(bytes[at]) / 255;
  }
}

// Rows are mostly read in order, so each thread keeps the last row of blocks that it has decoded.
Picture pictureOfLevel(TextureFormat format, const TextureLevel& level,
                       std::shared_ptr<const void> owner) {
  struct Band {
    std::weak_ptr<const void> owner;
    const std::byte* blocks;
    std::vector<Texel> texels;
  };
  return {
      {level.width, level.height},
      [info = infoOf(format), level, owner = std::move(owner)](std::size_t y,
                                                               std::span<Texel> row) {
        thread_local Band band;
        const std::size_t side = info.blockSide;
        const std::byte* blocks = &level.data[y / side * level.rowSize];
        if (band.blocks != blocks || band.owner.lock() != owner) {
          band = {owner, blocks, std::vector<Texel>(level.rowSize / info.blockSize * side * side)};
          for (std::size_t at = 0; at < level.rowSize / info.blockSize; ++at)
            decodeToFloats(info,
                           reinterpret_cast<const std::uint8_t*>(blocks) + at * info.blockSize,
                           &band.texels[at * side * side]);
        }
        for (std::size_t x = 0; x < row.size(); ++x)
          row[x] = band.texels[(x / side * side + y % side) * side + x % side];
      }};
}

}  // namespace kiln::pipeline
