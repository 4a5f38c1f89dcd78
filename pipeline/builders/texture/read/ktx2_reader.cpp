#include <algorithm>

#include <zlib.h>
#include <zstd.h>

#include "pipeline/builders/texture/read/encoded_source.hpp"

namespace kiln::pipeline {
namespace {

enum Supercompression : std::uint8_t { NotCompressed, BasisLz, Zstandard, Zlib };

template <typename Record>
Record recordIn(const SourceFile& file, std::uint64_t offset) {
  return recordAt<Record>(std::as_bytes(
      std::span(partOf(file.contents, offset, sizeof(Record), file).data(), sizeof(Record))));
}

// Returns that level of all the images.
Contents plainLevelOf(const SourceFile& file, const Ktx2Header& header, std::uint32_t number,
                      std::uint64_t size) {
  const auto level =
      recordIn<Ktx2Level>(file, ktx2Magic.size() + sizeof(header) + number * sizeof(Ktx2Level));
  Contents stored = partOf(file.contents, level.offset, level.size, file);
  if (header.supercompression == NotCompressed) return stored;
  if (size > INT32_MAX) failToRead(file, "a level is too large");
  std::string plain(size, '\0');
  auto count = static_cast<uLongf>(size);
  const bool isWhole =
      header.supercompression == Zstandard
          ? ZSTD_decompress(plain.data(), size, stored.data(), stored.size()) == size
          : uncompress(reinterpret_cast<Bytef*>(plain.data()), &count,
                       reinterpret_cast<const Bytef*>(stored.data()),
                       static_cast<uLong>(stored.size())) == Z_OK &&
                count == size;
  if (!isWhole) failToRead(file, "a compressed level is damaged");
  return plain;
}

Image upsideDown(Image image) {
  image.stored.reset();
  image.picture.readRow = [stored = image.picture](std::size_t y, std::span<Texel> row) {
    stored.readRow(stored.size.height - 1 - y, row);
  };
  return image;
}

}  // namespace

ImageSet readKtx2(const SourceFile& file, const ReadingOptions& options) {
  const auto header = recordIn<Ktx2Header>(file, ktx2Magic.size());
  if (header.vkFormat == 0 || header.supercompression == BasisLz)
    failToRead(file, "it is in a format of Basis Universal");
  if (header.supercompression > Zlib) failToRead(file, "its supercompression is unknown");
  if (header.depth > 0 || header.height == 0) failToRead(file, "it is not made of 2D images");
  EncodedSource source{
      {.width = header.width,
       .height = header.height,
       .levelCount = std::max(header.levelCount, 1U),
       .faceCount = header.faceCount,
       .layerCount = std::max(header.layerCount, 1U),
       .isPremultiplied =
           (recordIn<std::uint8_t>(file, std::uint64_t{header.descriptorOffset} + 15) & 1) != 0}};
  setVulkanFormat(source, header.vkFormat, file);
  admitSource(source, file, options);

  std::vector<std::vector<Contents>> images(source.shape.imageCount());
  for (std::uint32_t number = 0; number < source.shape.levelCount; ++number) {
    const std::size_t size = source.sizeOfLevel(number);
    const Contents all = plainLevelOf(file, header, number, size * images.size());
    for (std::size_t image = 0; image < images.size(); ++image)
      images[image].push_back(partOf(all, image * size, size, file));
  }
  const bool runsUp = asText(ktx2ValueOf(std::as_bytes(std::span(file.contents)), "KTXorientation"))
                          .starts_with("ru");
  ImageSet set{.faceCount = header.faceCount};
  for (std::vector<Contents>& levels : images) {
    Image image = imageOfLevels(source, std::move(levels), options.isSrgb);
    set.images.push_back(runsUp ? upsideDown(std::move(image)) : std::move(image));
  }
  return set;
}

}  // namespace kiln::pipeline
