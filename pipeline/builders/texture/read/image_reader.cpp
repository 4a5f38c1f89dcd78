#include "pipeline/builders/texture/read/image_reader.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "kiln/texture.hpp"
#include "pipeline/builders/srgb.hpp"
#include "pipeline/builders/texture/read/bmp_runs.hpp"
#include "pipeline/builders/texture/read/exif.hpp"
#include "pipeline/builders/texture/read/tga.hpp"

namespace kiln::pipeline {
namespace {

// stb counts bytes in an int.
constexpr std::int64_t maxDecodedSize = INT32_MAX;

[[noreturn]] void failTooLarge(const SourceFile& file, std::string_view size) {
  fail(file.start(),
       fmt::format(
           "the image is {}, and the limits are {} texels for a side and {} bytes once decoded",
           size, maxTextureSide, maxDecodedSize),
       "make it smaller");
}

[[noreturn]] void failToRead(const SourceFile& file, std::string_view reason) {
  if (reason.find(" large") != std::string_view::npos) failTooLarge(file, "too large");
  fail(file.start(), fmt::format("cannot read the image: {}", reason),
       "save it again as PNG, JPEG, TGA, BMP or Radiance HDR");
}

// stb takes the bytes past a file's end for zeros, and in an HDR file never stops. So a read there
// fails at once, at the cost of the memory that stb holds.
struct Stream {
  static int read(void* own, char* into, int size) {
    Stream& stream = *static_cast<Stream*>(own);
    const std::size_t count = stream.rest.copy(into, size);
    stream.rest.remove_prefix(count);
    constexpr int readAhead = 128;
    if (size == readAhead ? count == 0 : count < static_cast<std::size_t>(size))
      failToRead(stream.file, "the file is cut short");
    return static_cast<int>(count);
  }
  static void skip(void* own, int count) {
    std::string_view& rest = static_cast<Stream*>(own)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }
  static int atEnd(void* own) { return static_cast<Stream*>(own)->rest.empty(); }

  const SourceFile& file;
  std::string_view rest = file.contents;
};

template <typename Number, typename Load>
std::shared_ptr<Number[]> decode(const SourceFile& file, Load load, Extent& size) {
  const stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::atEnd};
  Stream stream{file};
  int width = 0;
  int height = 0;
  std::shared_ptr<Number[]> numbers(load(&callbacks, &stream, &width, &height, nullptr, 4),
                                    stbi_image_free);
  if (!numbers || width == 0 || height == 0)
    failToRead(file, numbers ? "it has no texels" : stbi_failure_reason());
  size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  return numbers;
}

template <typename Number>
void describeAlpha(std::span<const Number> numbers, Image& image) {
  constexpr Number full = std::numeric_limits<Number>::max();
  bool hasNonBlack = false;
  bool hasNonWhite = false;
  for (std::size_t at = 0; at < numbers.size(); at += 4) {
    const Number alpha = numbers[at + 3];
    if (alpha == full) continue;
    image.hasAlpha = true;
    image.hasPartialAlpha |= alpha != 0;
    hasNonBlack |= alpha == 0 && (numbers[at] | numbers[at + 1] | numbers[at + 2]) != 0;
    hasNonWhite |= alpha == 0 && (numbers[at] & numbers[at + 1] & numbers[at + 2]) != full;
  }
  image.hasColorsUnderClear = hasNonBlack && hasNonWhite;
}

// Where an upright picture's texels are in the decoded ones, counted in texels.
struct Walk {
  Walk(Extent stored, Orientation orientation)
      : size(stored),
        across(orientation.mirrorsColumns ? -1 : 1),
        down((orientation.mirrorsRows ? -1 : 1) * std::ptrdiff_t{stored.width}),
        first((orientation.mirrorsColumns ? stored.width - 1 : 0) +
              (orientation.mirrorsRows ? std::ptrdiff_t{stored.height - 1} * stored.width : 0)) {
    if (!orientation.transposes) return;
    std::swap(size.width, size.height);
    std::swap(across, down);
  }

  Extent size;
  std::ptrdiff_t across;
  std::ptrdiff_t down;
  std::ptrdiff_t first;
};

template <typename Number>
Image imageOfWholeNumbers(const std::shared_ptr<Number[]>& numbers, const Walk& walk, bool isSrgb) {
  constexpr Number full = std::numeric_limits<Number>::max();
  Image image{{walk.size}};
  describeAlpha<Number>({numbers.get(), 4 * walk.size.area()}, image);
  const auto light = std::make_shared<std::vector<float>>();
  for (int number = 0; number <= full; ++number)
    light->push_back(
        static_cast<float>(isSrgb ? linearFromSrgb(1.0 * number / full) : 1.0 * number / full));
  image.picture.readRow = [numbers, light, walk](std::size_t y, std::span<Texel> row) {
    std::ptrdiff_t at = walk.first + static_cast<std::ptrdiff_t>(y) * walk.down;
    for (Texel& texel : row) {
      const Number* next = numbers.get() + 4 * at;
      texel = {(*light)[next[0]], (*light)[next[1]], (*light)[next[2]],
               static_cast<float>(next[3]) / full};
      at += walk.across;
    }
  };
  return image;
}

Image readHdr(const SourceFile& file) {
  Image image{.isHdr = true};
  const auto numbers = decode<float>(file, stbi_loadf_from_callbacks, image.picture.size);
  image.picture.readRow = [numbers](std::size_t y, std::span<Texel> row) {
    std::copy_n(numbers.get() + 4 * y * row.size(), 4 * row.size(), row[0].data());
  };
  return image;
}

Image readBytes(SourceFile file, Orientation orientation, bool isSrgb) {
  const bool isTga = std::ranges::none_of(std::array{"\x89PNG", "\xFF\xD8", "BM"}, [&](auto magic) {
    return file.contents.starts_with(magic);
  });
  const TgaTraits tga = isTga ? prepareTga(file) : TgaTraits();
  orientation.mirrorsColumns |= tga.runsRightToLeft;
  Extent size;
  const auto numbers = decode<stbi_uc>(file, stbi_load_from_callbacks, size);
  finishTga(tga, {numbers.get(), 4 * size.area()});
  return imageOfWholeNumbers(numbers, {size, orientation}, isSrgb);
}

}  // namespace

Image readImage(SourceFile file, bool isSrgb, bool followsExif,
                const std::function<void(std::uint64_t)>& reserve) {
  if (file.contents.empty()) failToRead(file, "the file is empty");
  file = withoutBmpRuns(std::move(file));
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.contents.data());
  const auto size = static_cast<int>(std::min<std::size_t>(file.contents.size(), INT32_MAX));
  int width = 0;
  int height = 0;
  stbi_info_from_memory(bytes, size, &width, &height, nullptr);
  const bool isHdr = stbi_is_hdr_from_memory(bytes, size) != 0;
  const bool is16Bit = stbi_is_16_bit_from_memory(bytes, size) != 0;
  // A BMP from the top down has a negative height.
  const std::int64_t rows = std::abs(std::int64_t{height});
  const std::int64_t texelSize = isHdr ? 16 : (is16Bit ? 8 : 4);
  if (width > std::int64_t{maxTextureSide} || rows > maxTextureSide ||
      width * rows * texelSize > maxDecodedSize)
    failTooLarge(file, fmt::format("{} x {}", width, rows));
  // Beside the decoded texels come the mips as floats, and the built file.
  constexpr std::int64_t moreForEachTexel = 11;
  reserve(std::max<std::int64_t>(width * rows, 0) * (texelSize + moreForEachTexel));
  if (isHdr) return readHdr(file);
  const Orientation orientation = followsExif ? exifOrientationOf(file.contents) : Orientation();
  if (!is16Bit) return readBytes(std::move(file), orientation, isSrgb);
  Extent stored;
  const auto numbers = decode<stbi_us>(file, stbi_load_16_from_callbacks, stored);
  return imageOfWholeNumbers(numbers, {stored, orientation}, isSrgb);
}

// A PNG has alpha if its colour type says so, or if it has a chunk of transparent colours.
bool mayHaveAlpha(std::string_view file) {
  constexpr std::size_t colorTypeAt = 25;
  if (!file.starts_with("\x89PNG") || file.size() <= colorTypeAt)
    return !file.starts_with("\xFF\xD8");
  return (file[colorTypeAt] & 4) != 0 || file.find("tRNS") != std::string_view::npos;
}

Image withoutAlpha(Image image) {
  if (!image.hasAlpha) return image;
  const auto fill = [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) texel[3] = 1;
  };
  return {changed(std::move(image.picture), fill), image.isHdr};
}

}  // namespace kiln::pipeline
