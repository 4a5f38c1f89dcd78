#include <algorithm>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/read/encoded_source.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t oldHeaderSize = offsetof(DdsHeader, format);

// The old header names a format by four letters, by a number of Direct3D 9's, or by masks.
void setOldFormat(EncodedSource& source, const DdsHeader& header, const SourceFile& file) {
  static constexpr std::pair<std::string_view, std::uint32_t> dxgiFormats[] = {
      {"DXT1", 71},      {"DXT2", 74},      {"DXT3", 74},      {"DXT4", 77},    {"DXT5", 77},
      {"ATI1", 80},      {"BC4U", 80},      {"ATI2", 83},      {"BC5U", 83},    {"$\0\0\0"sv, 11},
      {"o\0\0\0"sv, 54}, {"q\0\0\0"sv, 10}, {"r\0\0\0"sv, 41}, {"t\0\0\0"sv, 2}};
  constexpr std::uint32_t hasAlpha = 3;
  constexpr std::uint32_t hasFourCc = 4;
  const auto [bits, red, green, blue, alpha] = header.masks;
  if ((header.pixelFormatFlags & hasFourCc) == 0) {
    if (bits == 0 || bits > 32 || bits % 8 != 0)
      failToRead(file, "its texels have an impossible size");
    source.plain = {bits / 8,
                    NumberType::Byte,
                    {red, green, blue, (header.pixelFormatFlags & hasAlpha) != 0 ? alpha : 0}};
    return;
  }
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
