#include "kiln/texture.hpp"

#include <algorithm>

namespace kiln {

TextureLevel TextureView::shapeOf(std::uint32_t number) const {
  const TextureFormatInfo info = infoOf(format);
  const auto blocksFor = [&](std::uint32_t texels) {
    return (texels + info.blockSide - 1) / info.blockSide;
  };
  const std::uint32_t across = std::max(width >> number, 1U);
  const std::uint32_t down = std::max(height >> number, 1U);
  return {across, down, blocksFor(across) * info.blockSize, blocksFor(down)};
}

TextureLevel TextureView::level(std::uint32_t number) const {
  assert(number < levelCount);
  std::size_t offset = 0;
  for (std::uint32_t before = 0; before < number; ++before) offset += shapeOf(before).size();
  TextureLevel level = shapeOf(number);
  level.data = data.subspan(offset, level.size());
  return level;
}

std::uint64_t ddsChecksumOf(Bytes file) {
  return xxh3Of(file.first(offsetof(DdsHeader, checksum))) ^
         xxh3Of(file.subspan(offsetof(DdsHeader, reserved)));
}

Result<TextureView> viewTexture(Bytes file) {
  if (!textOf(ddsMagic).starts_with(asText(file).substr(0, ddsMagic.size())))
    return Error{ErrorCode::NotNative};
  if (file.size() < sizeof(DdsHeader))
    return Error{ErrorCode::CutShort, file.size(), sizeof(DdsHeader)};
  const auto header = recordAt<DdsHeader>(file);
  const DdsHeader usual;
  if (header.fourCc != usual.fourCc || header.dimension != usual.dimension ||
      header.arraySize != 1 || header.cubeFlags != 0 || infoOf(header.format).blockSize == 0) {
    return malformed("it is not one 2D image in a known format, with the DX10 header");
  }
  const TextureView texture{header.format, header.width, header.height,
                            std::max(header.levelCount, 1U), file.subspan(sizeof(header))};
  const auto [shorter, longer] = std::minmax(header.width, header.height);
  if (shorter == 0 || longer > maxTextureSide ||
      texture.levelCount > 32U - std::countl_zero(longer))
    return malformed("no texture has its size or its count of levels");

  std::uint64_t size = sizeof(header);
  for (std::uint32_t number = 0; number < texture.levelCount; ++number)
    size += texture.shapeOf(number).size();
  if (file.size() < size) return Error{ErrorCode::CutShort, file.size(), size};
  if (file.size() > size) return damaged("there are bytes after its end");
  // Another writer's file has neither, and one of Kiln's with a damaged mark still has the
  // checksum.
  if ((header.mark == fileMagic) !=
      (std::bit_cast<std::uint64_t>(header.checksum) == ddsChecksumOf(file)))
    return damaged("its checksum does not match");
  return texture;
}

}  // namespace kiln
