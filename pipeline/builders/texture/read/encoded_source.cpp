#include "pipeline/builders/texture/read/encoded_source.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/blocks/block_decoder.hpp"
#include "pipeline/builders/texture/encodings.hpp"
#include "pipeline/builders/texture/read/format_numbers.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {
namespace {

// A number of 0 means that Kiln does not read the layout under that API's name.
struct NamedLayout {
  std::array<std::uint32_t, 3> dxgiNumbers;
  std::uint32_t vulkanNumber;
  PlainLayout layout;
};

constexpr NamedLayout namedLayouts[] = {
    {{dxgi::r8}, vulkan::r8, {1, NumberType::Byte, {0xFF}}},
    {{dxgi::a8}, 0, {1, NumberType::Byte, {0, 0, 0, 0xFF}}},
    {{dxgi::rg8}, vulkan::rg8, {2, NumberType::Byte, {0xFF, 0xFF00}}},
    {{dxgi::b5g6r5}, 0, {2, NumberType::Byte, {0xF800, 0x7E0, 0x1F}}},
    {{dxgi::b5g5r5a1}, 0, {2, NumberType::Byte, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {{dxgi::bgra4}, 0, {2, NumberType::Byte, {0xF00, 0xF0, 0xF, 0xF000}}},
    {{}, vulkan::rgb8, {3, NumberType::Byte, {0xFF, 0xFF00, 0xFF0000}}},
    {{}, vulkan::bgr8, {3, NumberType::Byte, {0xFF0000, 0xFF00, 0xFF}}},
    {{dxgi::bgra8, dxgi::bgra8Srgb, dxgi::bgra8Typeless},
     vulkan::bgra8,
     {4, NumberType::Byte, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
    {{dxgi::bgrx8, dxgi::bgrx8Srgb, dxgi::bgrx8Typeless},
     0,
     {4, NumberType::Byte, {0xFF0000, 0xFF00, 0xFF}}},
    {{dxgi::r16}, vulkan::r16, {2, NumberType::Short}},
    {{}, vulkan::rgb16, {6, NumberType::Short}},
    {{dxgi::rgba16}, vulkan::rgba16, {8, NumberType::Short}},
    {{dxgi::r16f}, vulkan::r16f, {2, NumberType::Half}},
    {{}, vulkan::rgb16f, {6, NumberType::Half}},
    {{dxgi::r32f}, vulkan::r32f, {4, NumberType::Float}},
    {{dxgi::rgb32f}, vulkan::rgb32f, {12, NumberType::Float}},
    {{dxgi::rgba32f}, vulkan::rgba32f, {16, NumberType::Float}},
};

void setFormat(EncodedSource& source, std::uint32_t TextureFormatInfo::*api, std::uint32_t number,
               auto isLayout, const SourceFile& file) {
  const auto* format = std::ranges::find(textureFormats, number, api);
  const auto* named = std::ranges::find_if(namedLayouts, isLayout);
  if (number == 0 || (format == std::end(textureFormats) && named == std::end(namedLayouts)))
    failToRead(file, fmt::format("its format has the number {}, which Kiln does not know", number));
  if (format != std::end(textureFormats)) source.shape.format = format->format;
  if (named != std::end(namedLayouts)) source.plain = named->layout;
}

// A single channel is grey.
Raster rasterOfMasks(const PlainLayout& layout, Extent size, std::string_view bytes) {
  Raster raster({size, 4});
  std::array masks = layout.masks;
  if (masks[1] == 0 && masks[2] == 0) masks[1] = masks[2] = masks[0];
  std::vector<std::uint8_t> row(std::size_t{4} * size.width);
  for (std::size_t y = 0; y < size.height; ++y) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      std::uint32_t texel = 0;
      std::memcpy(&texel, &bytes[(y * size.width + at / 4) * layout.texelSize], layout.texelSize);
      const std::uint64_t mask = masks[at % 4];
      row[at] = static_cast<std::uint8_t>(mask == 0 ? (at % 4 == 3 ? 255 : 0)
                                                    : ((texel & mask) * 255 + mask / 2) / mask);
    }
    raster.appendRow(row.data());
  }
  return raster;
}

Raster rasterOfPlain(const PlainLayout& layout, Extent size, std::string_view bytes) {
  if (layout.type == NumberType::Byte) return rasterOfMasks(layout, size, bytes);
  Raster raster({size, layout.texelSize / (layout.type == NumberType::Float ? 4 : 2), layout.type});
  for (std::size_t y = 0; y < size.height; ++y)
    raster.appendRow(&bytes[y * raster.shape.rowSize()]);
  return raster;
}

// BC2 has four plain bits for each texel's alpha.
Picture withBc2Alpha(Picture picture, const Contents& blocks, std::size_t rowSize) {
  return changed(std::move(picture), [blocks, rowSize](std::span<Texel> row, std::size_t y) {
    for (std::size_t x = 0; x < row.size(); ++x)
      row[x][3] =
          static_cast<float>(
              blocks[y / 4 * rowSize + x / 4 * 16 + y % 4 * 2 + x % 4 / 2] >> 4 * (x % 2) & 15) /
          15;
  });
}

}  // namespace

std::size_t EncodedSource::sizeOfLevel(std::uint32_t number) const {
  const TextureLevel level = shape.shapeOf(number);
  return plain.texelSize == 0 ? level.size()
                              : std::size_t{plain.texelSize} * level.width * level.height;
}

void setDxgiFormat(EncodedSource& source, std::uint32_t number, const SourceFile& file) {
  constexpr std::uint32_t withTypelessForms[] = {dxgi::rgba8, dxgi::bc1, dxgi::bc2,  dxgi::bc3,
                                                 dxgi::bc4,   dxgi::bc5, dxgi::bc6h, dxgi::bc7};
  if (std::ranges::count(withTypelessForms, number + 1) > 0) ++number;
  source.isBc2 = number == dxgi::bc2 || number == dxgi::bc2 + 1;
  if (source.isBc2) number += dxgi::bc3 - dxgi::bc2;
  const auto isLayout = [&](const NamedLayout& it) {
    return std::ranges::count(it.dxgiNumbers, number) > 0;
  };
  setFormat(source, &TextureFormatInfo::dxgiFormat, number, isLayout, file);
}

void setVulkanFormat(EncodedSource& source, std::uint32_t number, const SourceFile& file) {
  source.isBc2 = number == vulkan::bc2 || number == vulkan::bc2 + 1;
  source.isOpaque = number == vulkan::bc1Opaque || number == vulkan::bc1Opaque + 1;
  if (source.isBc2) number += vulkan::bc3 - vulkan::bc2;
  if (source.isOpaque) number += vulkan::bc1 - vulkan::bc1Opaque;
  const auto isLayout = [&](const NamedLayout& it) {
    const bool hasSrgbForm = it.vulkanNumber > 0 && it.layout.type == NumberType::Byte;
    return number == it.vulkanNumber || (hasSrgbForm && number == it.vulkanNumber + 6);
  };
  setFormat(source, &TextureFormatInfo::vkFormat, number, isLayout, file);
}

void admitSource(const EncodedSource& source, const SourceFile& file,
                 const ReadingOptions& options) {
  const Bytes bytes = bytesOf(file.contents);
  if (const auto own = viewTexture(bytes); !own && isKilnsTexture(bytes))
    failToRead(file, describe(own.error()));
  const TextureView& shape = source.shape;
  admitImage(file, {{shape.width, shape.height}, 4}, options);
  if (shape.levelCount >
          static_cast<std::uint32_t>(std::bit_width(std::max(shape.width, shape.height))) ||
      (shape.faceCount != 1 && shape.faceCount != 6) ||
      (shape.faceCount == 6 && shape.width != shape.height) ||
      shape.layerCount > maxTextureImages / shape.faceCount)
    failToRead(file, fmt::format("no texture of its size has {} levels, {} faces and {} layers",
                                 shape.levelCount, shape.faceCount, shape.layerCount));
}

// BC4, BC5 and their like have no sRGB form, so their numbers are linear whatever they are for.
Image imageOfLevels(const EncodedSource& source, std::vector<Contents> levels, bool isSrgb) {
  const TextureView& shape = source.shape;
  Image image;
  if (source.plain.texelSize > 0) {
    image = imageOf(rasterOfPlain(source.plain, {shape.width, shape.height}, levels[0]), isSrgb);
  } else {
    TextureLevel top = shape.shapeOf(0);
    top.data = bytesOf(levels[0]);
    image = {pictureOfLevel(shape.format, top, std::make_shared<Contents>(levels[0])),
             holdsFloats(shape.format)};
    if (source.isBc2)
      image.picture = withBc2Alpha(std::move(image.picture), levels[0], top.rowSize);
    describeAlpha(image);
    if (isSrgb && infoOf(encodingOf(shape.format).colorFormat).isSrgb)
      image.picture = inLinearLight(std::move(image.picture));
    // A black texel in a later level would become clear, so those levels are made again.
    if (source.isOpaque) levels.resize(1);
    if (!source.isBc2) image.stored = {shape.format, std::move(levels)};
  }
  image.isPremultiplied = shape.isPremultiplied;
  return source.isOpaque ? withoutAlpha(std::move(image)) : image;
}

Contents partOf(const Contents& bytes, std::uint64_t offset, std::uint64_t size,
                const SourceFile& file) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    failToRead(file, "the file is cut short");
  return {bytes.substr(offset, size), std::make_shared<Contents>(bytes)};
}

}  // namespace kiln::pipeline
