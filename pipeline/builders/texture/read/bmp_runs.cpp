#include "pipeline/builders/texture/read/bmp_runs.hpp"

#include <algorithm>

#include "kiln/container.hpp"
#include "kiln/texture.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

// Offsets of fields in the file.
constexpr std::size_t texelsOffsetAt = 10;
constexpr std::size_t headerSizeAt = 14;
constexpr std::size_t widthAt = 18;
constexpr std::size_t heightAt = 22;
constexpr std::size_t bitsAt = 28;
constexpr std::size_t compressionAt = 30;
constexpr std::size_t usualHeaderSize = 40;

enum Compression : std::uint8_t { RunsOfBytes = 1, RunsOfNibbles = 2 };
// What the second byte of a pair means when the first is zero. More means so many plain texels.
enum Escape : std::uint8_t { EndOfRow, EndOfImage, Skip };

class RunDecoder {
 public:
  RunDecoder(const SourceFile& file, std::string_view runs, bool hasNibbles)
      : file_(file), rest_(runs), hasNibbles_(hasNibbles) {}

  std::string decode(std::size_t width, std::size_t height) {
    rowSize_ = (width + 3) / 4 * 4;
    texels_.assign(rowSize_ * height, '\0');
    while (y_ < height) {
      const std::size_t count = take();
      const std::uint8_t value = take();
      if (count > 0) {
        for (std::size_t at = 0; at < count; ++at) put(value, at);
      } else if (value == EndOfRow) {
        x_ = 0;
        ++y_;
      } else if (value == EndOfImage) {
        break;
      } else if (value == Skip) {
        x_ += take();
        y_ += take();
      } else {
        copyPlain(value);
      }
    }
    return std::move(texels_);
  }

 private:
  std::uint8_t take() {
    if (rest_.empty()) failToRead(file_, "the file is cut short");
    return static_cast<std::uint8_t>(std::exchange(rest_, rest_.substr(1))[0]);
  }

  // `at` counts the run's texels, since nibbles take turns.
  void put(std::uint8_t byte, std::size_t at) {
    const int index = !hasNibbles_ ? byte : at % 2 == 0 ? byte >> 4 : byte & 15;
    if (x_ < rowSize_) texels_[y_ * rowSize_ + x_] = static_cast<char>(index);
    ++x_;
  }

  // Plain texels are padded to an even number of bytes.
  void copyPlain(std::size_t count) {
    const std::size_t before = rest_.size();
    std::uint8_t byte = 0;
    for (std::size_t at = 0; at < count; ++at) {
      if (!hasNibbles_ || at % 2 == 0) byte = take();
      put(byte, at);
    }
    if ((before - rest_.size()) % 2 != 0) take();
  }

  const SourceFile& file_;
  std::string_view rest_;
  bool hasNibbles_;
  std::size_t rowSize_ = 0;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
  std::string texels_;
};

}  // namespace

SourceFile withoutBmpRuns(SourceFile file) {
  const std::string_view bytes = file.contents;
  const auto numberAt = [&](std::size_t offset) {
    return recordAt<std::uint32_t>(bytesOf(bytes), offset);
  };
  if (!bytes.starts_with("BM") || bytes.size() < headerSizeAt + usualHeaderSize ||
      numberAt(headerSizeAt) < usualHeaderSize)
    return file;
  const std::uint32_t compression = numberAt(compressionAt);
  const std::size_t start = numberAt(texelsOffsetAt);
  if ((compression != RunsOfBytes && compression != RunsOfNibbles) || start > bytes.size() ||
      start < headerSizeAt + usualHeaderSize)
    return file;

  std::string plain(bytes.substr(0, start));
  plain[bitsAt] = 8;
  plain[compressionAt] = 0;
  const std::size_t width = numberAt(widthAt);
  const auto height = static_cast<std::size_t>(
      std::abs(std::int64_t{static_cast<std::int32_t>(numberAt(heightAt))}));
  // The header alone is enough for the reader to refuse an image that is too large.
  if (std::max(width, height) <= maxTextureSide)
    plain +=
        RunDecoder(file, bytes.substr(start), compression == RunsOfNibbles).decode(width, height);
  file.contents = std::move(plain);
  return file;
}

}  // namespace kiln::pipeline
