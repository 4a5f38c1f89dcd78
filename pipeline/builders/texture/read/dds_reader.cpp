#include <algorithm>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/read/encoded_source.hpp"
#include "pipeline/builders/texture/read/format_numbers.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t oldHeaderSize = offsetof(DdsHeader, format);

// The flags of the old header's pixel format.
constexpr std::uint32_t hasAlphaMask = 0x1;
constexpr std::uint32_t isOnlyAlpha = 0x2;
constexpr std::uint32_t hasFourCc = 0x4;
constexpr std::uint32_t isRgb = 0x40;
constexpr std::uint32_t isLuminance = 0x20000;

void setMasks(EncodedSource& source, const DdsHeader& header, const SourceFile& file) {
  const std::uint32_t flags = header.pixelFormatFlags;
  const bool hasAlpha = (flags & (hasAlphaMask | isOnlyAlpha)) != 0;
  const auto [bits, red, green, blue, alpha] = header.masks;
  if ((flags & (isRgb | isLuminance | isOnlyAlpha)) == 0)
    failToRead(file, "its texels are signed, YUV or places in a palette");
  if (bits == 0 || bits > 32 || bits % 8 != 0)
    failToRead(file, "its texels have an impossible size");
  source.plain = {bits / 8, NumberType::Byte, {red, green, blue, hasAlpha ? alpha : 0}};
  if ((flags & isLuminance) == 0) return;
  if (bits == 16 && red == 0xFFFF) return setDxgiFormat(source, dxgi::r16, file);
  // Pillow writes a byte for grey and one for alpha, under masks that do not fit them.
  if (green != 0 || std::uint64_t{red} >> bits != 0 || (red & alpha) != 0)
    source.plain = {hasAlpha ? 2U : 1U, NumberType::Byte, {0xFF, 0, 0, hasAlpha ? 0xFF00U : 0}};
}

// The old header names a format by masks, by four letters, or by a number of Direct3D 9's in the
// place of the first letter.
void setOldFormat(EncodedSource& source, const DdsHeader& header, const SourceFile& file) {
  static constexpr std::pair<std::string_view, std::uint32_t> dxgiFormats[] = {
      {"DXT1", dxgi::bc1},         {"DXT2", dxgi::bc2},         {"DXT3", dxgi::bc2},
      {"DXT4", dxgi::bc3},         {"DXT5", dxgi::bc3},         {"ATI1", dxgi::bc4},
      {"BC4U", dxgi::bc4},         {"ATI2", dxgi::bc5},         {"BC5U", dxgi::bc5},
      {"$\0\0\0"sv, dxgi::rgba16}, {"o\0\0\0"sv, dxgi::r16f},   {"q\0\0\0"sv, dxgi::rgba16f},
      {"r\0\0\0"sv, dxgi::r32f},   {"t\0\0\0"sv, dxgi::rgba32f}};
  if ((header.pixelFormatFlags & hasFourCc) == 0) return setMasks(source, header, file);
  const std::string_view name = textOf(header.fourCc);
  const auto* known = std::ranges::find(dxgiFormats, name, [](const auto& it) { return it.first; });
  if (known == std::end(dxgiFormats))
    failToRead(file, "its format is " + printable(name) + ", which Kiln does not know");
  setDxgiFormat(source, known->second, file);
  source.shape.isPremultiplied = name == "DXT2" || name == "DXT4";
}

EncodedSource sourceOfDds(const DdsHeader& header, bool isNew, const SourceFile& file) {
  constexpr std::uint32_t isCube = 0x200;
  constexpr std::uint32_t allFaces = 0xFC00;
  constexpr std::uint32_t isVolume = 0x200000;
  const std::uint32_t kind = header.capabilities[1];
  if (isNew ? header.dimension != DdsHeader().dimension : (kind & isVolume) != 0)
    failToRead(file, "it is not made of 2D images");
  if (!isNew && (kind & isCube) != 0 && (kind & allFaces) != allFaces)
    failToRead(file, "the cube lacks a face");
  EncodedSource source{
      {.width = header.width,
       .height = header.height,
       .levelCount = std::max(header.levelCount, 1U),
       .faceCount = (isNew ? header.cubeFlags & DdsHeader::cubeFlag : kind & isCube) != 0 ? 6U : 1U,
       .layerCount = isNew ? std::max(header.arraySize, 1U) : 1,
       .isPremultiplied = isNew && (header.alphaMode & 7) == DdsHeader::premultiplied}};
  if (isNew) {
    setDxgiFormat(source, static_cast<std::uint32_t>(header.format), file);
  } else {
    setOldFormat(source, header, file);
  }
  return source;
}

}  // namespace

ImageSet readDds(const SourceFile& file, const ReadingOptions& options) {
  DdsHeader header;
  partOf(file.contents, 0, oldHeaderSize, file);
  file.contents.copy(reinterpret_cast<char*>(&header), sizeof(header));
  const bool isNew = header.fourCc == DdsHeader().fourCc;
  const EncodedSource source = sourceOfDds(header, isNew, file);
  admitSource(source, file, options);
  ImageSet set{.faceCount = source.shape.faceCount};
  std::uint64_t offset = isNew ? sizeof(header) : oldHeaderSize;
  for (std::uint32_t image = 0; image < source.shape.imageCount(); ++image) {
    std::vector<Contents> levels(source.shape.levelCount);
    for (std::uint32_t number = 0; number < levels.size(); offset += levels[number++].size())
      levels[number] = partOf(file.contents, offset, source.sizeOfLevel(number), file);
    set.images.push_back(imageOfLevels(source, std::move(levels), options.isSrgb));
  }
  return set;
}

}  // namespace kiln::pipeline
