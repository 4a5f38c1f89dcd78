#include "pipeline/builders/texture/read/image_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

using namespace std::string_view_literals;

// stb counts bytes in an int.
constexpr std::uint64_t maxDecodedSize = INT32_MAX;

constexpr std::pair<std::string_view, Image (*)(const SourceFile&, const ReadingOptions&)>
    readersByMagic[] = {{"\x89PNG", readPng},  {"RIFF", readWebp},    {"II*\0"sv, readTiff},
                        {"MM\0*"sv, readTiff}, {"II+\0"sv, readTiff}, {"MM\0+"sv, readTiff},
                        {"v/1\x01", readExr},  {"", readWithStb}};

}  // namespace

void failTooLarge(const SourceFile& file, std::string_view size) {
  fail(file.start(),
       fmt::format(
           "the image is {}, and the limits are {} texels for a side and {} bytes once decoded",
           size, maxTextureSide, maxDecodedSize),
       "make it smaller");
}

void failToRead(const SourceFile& file, std::string_view reason) {
  fail(file.start(), fmt::format("cannot read the image: {}", reason),
       "save it again as PNG, JPEG, TGA, BMP, WebP, TIFF, GIF, Radiance HDR, EXR, DDS or KTX2");
}

void admitImage(const SourceFile& file, const RasterShape& shape, const ReadingOptions& options) {
  const auto [width, height] = shape.size;
  if (std::max(width, height) > maxTextureSide ||
      shape.size.area() * shape.texelSize() > maxDecodedSize)
    failTooLarge(file, fmt::format("{} x {}", width, height));
  if (shape.size.area() == 0) failToRead(file, "it has no texels");
  // Beside the decoded texels come the mips as floats, and the built file. Those of a very large
  // image are not all in memory at once.
  constexpr std::uint64_t moreForEachTexel = 11;
  constexpr std::uint64_t mostForMips = std::uint64_t{1} << 29;
  options.reserve(shape.size.area() * shape.texelSize() +
                  std::min(shape.size.area() * moreForEachTexel, mostForMips));
}

ImageSet readImages(SourceFile file, const ReadingOptions& options) {
  if (file.contents.empty()) failToRead(file, "the file is empty");
  if (file.contents.starts_with(textOf(ddsMagic))) return readDds(file, options);
  if (file.contents.starts_with(ktx2Magic)) return readKtx2(file, options);
  if (file.contents.starts_with("\xABKTX 11")) failToRead(file, "it is KTX of version 1");
  if (isTga(file.contents)) return {{readTga(file, options)}};
  const auto* reader = std::ranges::find_if(
      readersByMagic, [&](const auto& it) { return file.contents.starts_with(it.first); });
  return {{reader->second(file, options)}};
}

Image readImage(SourceFile file, const ReadingOptions& options) {
  const Location where = file.start();
  ImageSet set = readImages(std::move(file), options);
  if (set.images.size() > 1)
    fail(where, "the file has several faces or layers, and one image is needed here");
  return std::move(set.images[0]);
}

// A PNG has alpha if its colour type says so, or if it has a chunk of transparent colours.
bool mayHaveAlpha(std::string_view file) {
  constexpr std::size_t colorTypeAt = 25;
  if (!file.starts_with("\x89PNG") || file.size() <= colorTypeAt)
    return !file.starts_with("\xFF\xD8");
  return (file[colorTypeAt] & 4) != 0 || file.find("tRNS") != std::string_view::npos;
}

}  // namespace kiln::pipeline
