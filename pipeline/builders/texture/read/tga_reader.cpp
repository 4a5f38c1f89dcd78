// Reads TGA a row at a time, so that a large image is never whole in memory beside its file.
#include <algorithm>

#include "kiln/container.hpp"
#include "pipeline/base/byte_order.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

enum TgaType : std::uint8_t { Mapped = 1, TrueColor = 2, Grey = 3, RunLengthBit = 8 };
enum class TgaAlpha : std::uint8_t { Straight, None, Premultiplied };
using TgaColor = std::array<std::uint8_t, 4>;

#pragma pack(push, 1)
struct TgaHeader {
  std::uint8_t commentSize, hasPalette, type;
  std::uint16_t firstIndex, paletteCount;
  std::uint8_t paletteDepth;
  std::uint16_t left, bottom, width, height;
  std::uint8_t depth, descriptor;

  int kind() const { return type & ~RunLengthBit; }
  bool hasAlphaBits() const { return (descriptor & 0x0F) != 0; }
  bool runsRightToLeft() const { return (descriptor & 0x10) != 0; }
  bool runsDown() const { return (descriptor & 0x20) != 0; }
};
#pragma pack(pop)

TgaHeader tgaHeaderOf(std::string_view file) { return recordAt<TgaHeader>(bytesOf(file), 0); }

// Version 2 may have an extension area, whose last byte says what the alpha is.
TgaAlpha alphaInExtension(std::string_view file) {
  constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
  constexpr std::size_t footerSize = 8 + signature.size();
  constexpr std::size_t areaSize = 495;
  if (file.size() < footerSize + areaSize || !file.ends_with(signature)) return TgaAlpha::Straight;
  const std::size_t area = recordAt<std::uint32_t>(bytesOf(file), file.size() - footerSize);
  if (area == 0 || area > file.size() - areaSize) return TgaAlpha::Straight;
  const char meaning = file[area + areaSize - 1];
  if (meaning == 4) return TgaAlpha::Premultiplied;
  return meaning == 3 ? TgaAlpha::Straight : TgaAlpha::None;
}

// A place among a file's colours or indices. A run of them may go on from one row into the next.
struct TgaCursor {
  const SourceFile* file;
  std::size_t at;
  std::size_t depth;
  bool hasRuns = false;
  bool repeats = false;
  unsigned leftInRun = 0;

  std::uint32_t numberHere(std::size_t size) const {
    if (at + size > file->contents.size()) failToRead(*file, "the file is cut short");
    return static_cast<std::uint32_t>(littleEndianOf({file->contents.data() + at, size}));
  }

  std::uint32_t next() {
    if (hasRuns && leftInRun-- == 0) {
      const std::uint32_t runHeader = numberHere(1);
      ++at;
      repeats = runHeader >= 0x80;
      leftInRun = runHeader & 0x7F;
    }
    const std::size_t size = (depth + 7) / 8;
    const std::uint32_t bits = numberHere(size);
    if (!repeats || leftInRun == 0) at += size;
    return bits;
  }
};

TgaColor tgaColorOf(std::uint32_t bits, int depth, bool isGrey) {
  const auto byte = [=](int number) { return static_cast<std::uint8_t>(bits >> 8 * number); };
  const auto fiveBits = [=](int number) {
    return static_cast<std::uint8_t>((bits >> 5 * number & 31) * 255 / 31);
  };
  const auto alphaIf = [](bool has, int alpha) {
    return static_cast<std::uint8_t>(has ? alpha : 255);
  };
  if (isGrey || depth == 8) return {byte(0), byte(0), byte(0), alphaIf(depth == 16, byte(1))};
  if (depth > 16) return {byte(2), byte(1), byte(0), alphaIf(depth == 32, byte(3))};
  return {fiveBits(2), fiveBits(1), fiveBits(0), alphaIf(depth == 16 && bits < 0x8000, 0)};
}

TgaColor straightened(TgaColor color, TgaAlpha meaning) {
  const int alpha = color[3];
  if (meaning == TgaAlpha::None) color[3] = 255;
  if (meaning != TgaAlpha::Premultiplied || alpha == 0) return color;
  for (std::uint8_t& value : std::span(color).first<3>())
    value = static_cast<std::uint8_t>(std::min((value * 255 + alpha / 2) / alpha, 255));
  return color;
}

}  // namespace

// The format has no magic number, but no other format's first bytes pass for its header.
bool isTga(std::string_view file) {
  if (file.size() < sizeof(TgaHeader)) return false;
  const TgaHeader header = tgaHeaderOf(file);
  const auto isDepth = [](int it) { return it == 15 || (it > 0 && it <= 32 && it % 8 == 0); };
  return header.hasPalette <= 1 && header.kind() >= Mapped && header.kind() <= Grey &&
         isDepth(header.depth) && (header.kind() != Mapped || isDepth(header.paletteDepth));
}

Image readTga(const SourceFile& file, const ReadingOptions& options) {
  const TgaHeader header = tgaHeaderOf(file.contents);
  const RasterShape shape{{header.width, header.height}, 4};
  admitImage(file, shape, options);
  const bool isMapped = header.kind() == Mapped;

  TgaCursor cursor{&file, sizeof header + header.commentSize, header.paletteDepth};
  std::vector<TgaColor> palette(header.hasPalette != 0 ? header.paletteCount : 0);
  for (TgaColor& color : palette) color = tgaColorOf(cursor.next(), header.paletteDepth, false);
  const auto colorOf = [&](std::uint32_t bits) {
    if (!isMapped) return tgaColorOf(bits, header.depth, header.kind() == Grey);
    if (bits - header.firstIndex >= palette.size())
      failToRead(file, "a texel is not in the palette");
    return palette[bits - header.firstIndex];
  };

  // Most files run from the bottom up, so a first pass finds where each row starts.
  cursor = {&file, cursor.at, header.depth, (header.type & RunLengthBit) != 0};
  std::vector<TgaCursor> rows;
  // Many writers claim the one bit of alpha and never set it, so such an image is opaque.
  bool isAlphaUnset =
      (isMapped ? header.paletteDepth : header.depth) == 16 && header.kind() != Grey;
  for (std::size_t y = 0; y < header.height; ++y) {
    rows.push_back(cursor);
    for (std::size_t x = 0; x < header.width; ++x) {
      const std::uint32_t bits = cursor.next();
      isAlphaUnset = isAlphaUnset && colorOf(bits)[3] == 0;
    }
  }
  if (!header.runsDown()) std::ranges::reverse(rows);

  // A palette has its own alpha, of which the header's count of bits says nothing.
  const bool hasAlpha = (header.hasAlphaBits() || isMapped) && !isAlphaUnset;
  const TgaAlpha alpha = hasAlpha ? alphaInExtension(file.contents) : TgaAlpha::None;
  Raster raster(shape);
  std::vector<TgaColor> colors(header.width);
  for (TgaCursor row : rows) {
    for (TgaColor& color : colors) color = straightened(colorOf(row.next()), alpha);
    if (header.runsRightToLeft()) std::ranges::reverse(colors);
    raster.appendRow(colors.data());
  }
  return imageOf(std::move(raster), options.isSrgb);
}

}  // namespace kiln::pipeline
