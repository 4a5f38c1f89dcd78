#include <algorithm>

#include <zlib.h>
#include <zstd.h>

#include "pipeline/base/text/text.hpp"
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

std::string_view textOfKey(const SourceFile& file, std::string_view key) {
  const std::string_view value = asText(ktx2ValueOf(bytesOf(file.contents), key));
  return value.substr(0, value.find('\0'));
}

// The orientation says which way the columns and then the rows run, and is usually "rd".
Image standingUpright(Image image, std::string_view orientation) {
  const bool runsLeft = orientation.starts_with('l');
  const bool runsUp = orientation.find('u') == 1;
  if (!runsLeft && !runsUp) return image;
  image.stored.reset();
  image.picture.readRow = [=, stored = image.picture](std::size_t y, std::span<Texel> row) {
    stored.readRow(runsUp ? stored.size.height - 1 - y : y, row);
    if (runsLeft) std::ranges::reverse(row);
  };
  return image;
}

// Each letter of a swizzle says where a channel comes from, so "rrrg" is grey with alpha. The image
// must not have been taken to linear light yet.
Image swizzled(Image image, std::string_view swizzle, bool isSrgb, const SourceFile& file) {
  constexpr std::string_view letters = "rgba01";
  if (swizzle.size() != 4 || swizzle.find_first_not_of(letters) != std::string_view::npos)
    failToRead(file, "its KTXswizzle means nothing");
  std::array<std::size_t, 4> places;
  std::ranges::transform(swizzle, places.begin(), [&](char it) { return letters.find(it); });
  image.stored.reset();
  image.picture =
      changed(std::move(image.picture), [places](std::span<Texel> row, std::size_t /*y*/) {
        for (Texel& it : row) {
          const std::array all{it[0], it[1], it[2], it[3], 0.0F, 1.0F};
          it = {all[places[0]], all[places[1]], all[places[2]], all[places[3]]};
        }
      });
  if (isSrgb && !image.isHdr) image.picture = inLinearLight(std::move(image.picture));
  describeAlpha(image);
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
  const std::string_view swizzle = textOfKey(file, "KTXswizzle");
  const bool isSwizzled = !swizzle.empty() && !isOneOf(swizzle, "rgba rg01 r001");
  ImageSet set{.faceCount = header.faceCount};
  for (std::vector<Contents>& levels : images) {
    Image image = imageOfLevels(source, std::move(levels), options.isSrgb && !isSwizzled);
    if (isSwizzled) image = swizzled(std::move(image), swizzle, options.isSrgb, file);
    set.images.push_back(standingUpright(std::move(image), textOfKey(file, "KTXorientation")));
  }
  return set;
}

}  // namespace kiln::pipeline
