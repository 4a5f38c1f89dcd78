#include "pipeline/builders/texture/image_reader.hpp"

#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "kiln/texture.hpp"
#include "pipeline/builders/texture/srgb.hpp"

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
std::shared_ptr<const Number[]> decode(const SourceFile& file, Load load, Extent& size) {
  const stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::atEnd};
  Stream stream{file};
  int width = 0;
  int height = 0;
  const std::shared_ptr<Number[]> numbers(load(&callbacks, &stream, &width, &height, nullptr, 4),
                                          stbi_image_free);
  if (!numbers || width == 0 || height == 0)
    failToRead(file, numbers ? "it has no texels" : stbi_failure_reason());
  size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  return numbers;
}

template <typename Number, typename Load>
Image readWholeNumbers(const SourceFile& file, Load load, bool isSrgb) {
  constexpr Number full = std::numeric_limits<Number>::max();
  Image image;
  const auto numbers = decode<Number>(file, load, image.picture.size);
  for (std::size_t at = 3; at < 4 * image.picture.size.area(); at += 4) {
    image.hasAlpha |= numbers[at] != full;
    image.hasPartialAlpha |= numbers[at] != full && numbers[at] != 0;
  }
  const auto light = std::make_shared<std::vector<float>>();
  for (int number = 0; number <= full; ++number)
    light->push_back(
        static_cast<float>(isSrgb ? linearFromSrgb(1.0 * number / full) : 1.0 * number / full));
  image.picture.readRow = [numbers, light](std::size_t y, std::span<Texel> row) {
    const Number* next = numbers.get() + 4 * y * row.size();
    for (Texel& texel : row) {
      texel = {(*light)[next[0]], (*light)[next[1]], (*light)[next[2]],
               static_cast<float>(next[3]) / full};
      next += 4;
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

}  // namespace

Image readImage(const SourceFile& file, bool isSrgb) {
  if (file.contents.empty()) failToRead(file, "the file is empty");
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
  if (isHdr) return readHdr(file);
  if (is16Bit) return readWholeNumbers<stbi_us>(file, stbi_load_16_from_callbacks, isSrgb);
  return readWholeNumbers<stbi_uc>(file, stbi_load_from_callbacks, isSrgb);
}

}  // namespace kiln::pipeline
