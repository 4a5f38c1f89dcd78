#include "kiln/texture.hpp"

#include <algorithm>

namespace kiln {
namespace {

constexpr std::size_t ktx2LevelsAt = ktx2Magic.size() + sizeof(Ktx2Header);

bool hasPossibleShape(const TextureView& texture) {
  const auto [shorter, longer] = std::minmax(texture.width, texture.height);
  return shorter > 0 && longer <= maxTextureSide &&
         texture.levelCount <= 32U - std::countl_zero(longer) &&
         (texture.faceCount == 1 || (texture.faceCount == 6 && shorter == longer)) &&
         texture.layerCount > 0 && texture.layerCount <= maxTextureImages / texture.faceCount;
}

// Returns the bytes of one image's levels before this one.
std::uint64_t sizeOfLevels(const TextureView& texture, std::uint32_t count) {
  std::uint64_t size = 0;
  for (std::uint32_t number = 0; number < count; ++number) size += texture.shapeOf(number).size();
  return size;
}

Result<TextureView> viewDds(Bytes file) {
  if (file.size() < sizeof(DdsHeader))
    return Error{ErrorCode::CutShort, file.size(), sizeof(DdsHeader)};
  const auto header = recordAt<DdsHeader>(file);
  const DdsHeader usual;
  if (header.fourCc != usual.fourCc || header.dimension != usual.dimension ||
      infoOf(header.format).dxgiFormat == 0)
    return malformed("it is not made of 2D images in a known format, with the DX10 header");
  const bool isKilns = header.mark == fileMagic;
  const TextureView texture{header.format,
                            header.width,
                            header.height,
                            std::max(header.levelCount, 1U),
                            file.subspan(sizeof(header)),
                            (header.cubeFlags & DdsHeader::cubeFlag) != 0 ? 6U : 1U,
                            header.arraySize,
                            (header.alphaMode & 7) == DdsHeader::premultiplied,
                            isKilns ? header.error : 0};
  if (!hasPossibleShape(texture))
    return malformed("no texture has its size or its count of levels");

  const std::uint64_t size =
      sizeof(header) + sizeOfLevels(texture, texture.levelCount) * texture.imageCount();
  if (file.size() < size) return Error{ErrorCode::CutShort, file.size(), size};
  if (file.size() > size) return damaged("there are bytes after its end");
  // Kiln's files have both the mark and the checksum, and others have neither. One alone means
  // damage.
  if (isKilns != (std::bit_cast<std::uint64_t>(header.checksum) == ddsChecksumOf(file)))
    return damaged("its checksum does not match");
  return texture;
}

// A file that has either of Kiln's two keys must have its checksum. It also copies the seal's error
// into `texture`.
bool isSealIntact(Bytes file, TextureView& texture) {
  const Bytes value = ktx2ValueOf(file, ktx2SealKey);
  if (value.size() != sizeof(Ktx2Seal))
    return !asText(ktx2ValueOf(file, "KTXwriter")).starts_with(ktx2Writer);
  const auto seal = recordAt<Ktx2Seal>(value);
  texture.error = seal.error;
  return std::bit_cast<std::uint64_t>(seal.checksum) == ktx2ChecksumOf(file, value);
}

Result<TextureView> viewKtx2(Bytes file) {
  if (file.size() < ktx2LevelsAt) return Error{ErrorCode::CutShort, file.size(), ktx2LevelsAt};
  const auto header = recordAt<Ktx2Header>(file, ktx2Magic.size());
  const auto* info =
      std::ranges::find(textureFormats, header.vkFormat, &TextureFormatInfo::vkFormat);
  if (info == std::end(textureFormats) || header.depth != 0 || header.supercompression != 0)
    return malformed("it is not made of 2D images in a known format, with no supercompression");
  TextureView texture{info->format,
                      header.width,
                      header.height,
                      std::max(header.levelCount, 1U),
                      file,
                      header.faceCount,
                      std::max(header.layerCount, 1U)};
  if (!hasPossibleShape(texture))
    return malformed("no texture has its size or its count of levels");

  // The flags are the sixteenth byte of the data format descriptor.
  const std::uint64_t flagsAt = std::uint64_t{header.descriptorOffset} + 15;
  const std::uint64_t least =
      std::max<std::uint64_t>(ktx2LevelsAt + texture.levelCount * sizeof(Ktx2Level), flagsAt + 1);
  if (file.size() < least) return Error{ErrorCode::CutShort, file.size(), least};
  texture.isPremultiplied =
      (recordAt<std::uint8_t>(file, static_cast<std::size_t>(flagsAt)) & 1) != 0;
  texture.ktxLevels = file.subspan(ktx2LevelsAt, texture.levelCount * sizeof(Ktx2Level));
  for (std::uint32_t number = 0; number < texture.levelCount; ++number) {
    const auto level = recordAt<Ktx2Level>(texture.ktxLevels, number * sizeof(Ktx2Level));
    if (level.size != std::uint64_t{texture.shapeOf(number).size()} * texture.imageCount() ||
        level.offset > UINT64_MAX - level.size)
      return malformed("a level has the wrong size");
    if (level.offset + level.size > file.size())
      return Error{ErrorCode::CutShort, file.size(), level.offset + level.size};
  }
  if (!isSealIntact(file, texture)) return damaged("its checksum does not match");
  return texture;
}

}  // namespace

TextureLevel TextureView::shapeOf(std::uint32_t number) const {
  const TextureFormatInfo info = infoOf(format);
  const auto blocksFor = [&](std::uint32_t texels) {
    return (texels + info.blockSide - 1) / info.blockSide;
  };
  const std::uint32_t across = std::max(width >> number, 1U);
  const std::uint32_t down = std::max(height >> number, 1U);
  return {across, down, blocksFor(across) * info.blockSize, blocksFor(down)};
}

TextureLevel TextureView::level(std::uint32_t number, std::uint32_t image) const {
  assert(number < levelCount && image < imageCount());
  TextureLevel level = shapeOf(number);
  const std::uint64_t offset =
      ktxLevels.empty() ? image * sizeOfLevels(*this, levelCount) + sizeOfLevels(*this, number)
                        : recordAt<Ktx2Level>(ktxLevels, number * sizeof(Ktx2Level)).offset +
                              image * level.size();
  level.data = data.subspan(static_cast<std::size_t>(offset), level.size());
  return level;
}

std::uint64_t ddsChecksumOf(Bytes file) {
  return xxh3Of(file.first(offsetof(DdsHeader, checksum))) ^
         xxh3Of(file.subspan(offsetof(DdsHeader, error)));
}

// Each pair is its u32 size, the key with a NUL, the value, and padding to four bytes.
Bytes ktx2ValueOf(Bytes file, std::string_view key) {
  const auto header = recordAt<Ktx2Header>(file, ktx2Magic.size());
  Bytes rest = file.subspan(std::min<std::size_t>(header.keysOffset, file.size()));
  rest = rest.first(std::min<std::size_t>(header.keysSize, rest.size()));
  while (rest.size() >= 4 && recordAt<std::uint32_t>(rest) <= rest.size() - 4) {
    const Bytes pair = rest.subspan(4, recordAt<std::uint32_t>(rest));
    if (asText(pair).find('\0') == key.size() && asText(pair).starts_with(key))
      return pair.subspan(key.size() + 1);
    rest = rest.subspan(std::min((pair.size() + 7) / 4 * 4, rest.size()));
  }
  return {};
}

std::uint64_t ktx2ChecksumOf(Bytes file, Bytes seal) {
  const auto at = static_cast<std::size_t>(seal.data() - file.data());
  return xxh3Of(file.first(at)) ^ xxh3Of(file.subspan(at + offsetof(Ktx2Seal, error)));
}

Result<TextureView> viewTexture(Bytes file) {
  const auto mayStartWith = [&](std::string_view magic) {
    return magic.starts_with(asText(file).substr(0, magic.size()));
  };
  if (mayStartWith(textOf(ddsMagic))) return viewDds(file);
  if (mayStartWith(ktx2Magic)) return viewKtx2(file);
  return Error{ErrorCode::NotNative};
}

}  // namespace kiln
