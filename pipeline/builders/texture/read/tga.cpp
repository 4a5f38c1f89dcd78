#include "pipeline/builders/texture/read/tga.hpp"

#include <algorithm>

#include "kiln/container.hpp"

namespace kiln::pipeline {
namespace {

using Alpha = TgaTraits::Alpha;

constexpr std::size_t tgaHeaderSize = 18;
constexpr std::size_t typeAt = 2;
constexpr std::size_t depthAt = 16;
constexpr std::size_t descriptorAt = 17;
enum Type : std::uint8_t { Mapped = 1, TrueColor = 2, Grey = 3, RunLengthBit = 8 };

// Version 2 may have an extension area, whose last byte says what the alpha is.
std::optional<Alpha> alphaInExtension(std::string_view file) {
  constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
  constexpr std::size_t footerSize = 8 + signature.size();
  constexpr std::size_t areaSize = 495;
  if (file.size() < footerSize + areaSize || !file.ends_with(signature)) return std::nullopt;
  const std::size_t area =
      recordAt<std::uint32_t>(std::as_bytes(std::span(file)), file.size() - footerSize);
  if (area == 0 || area > file.size() - areaSize) return std::nullopt;
  const char meaning = file[area + areaSize - 1];
  return meaning == 4 ? Alpha::Premultiplied : meaning == 3 ? Alpha::Straight : Alpha::None;
}

// Many writers claim the one bit of alpha and never set it, so an image that is all clear is
// opaque.
void unpack(std::span<std::uint8_t> rgba) {
  bool hasOpaque = false;
  for (std::size_t at = 3; at < rgba.size(); at += 4) hasOpaque |= rgba[at] >= 0x80;
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    const unsigned bits = rgba[at] | rgba[at + 3] << 8;
    for (std::size_t channel = 0; channel < 3; ++channel)
      rgba[at + channel] = static_cast<std::uint8_t>((bits >> (10 - 5 * channel) & 31) * 255 / 31);
    rgba[at + 3] = bits >= 0x8000 || !hasOpaque ? 255 : 0;
  }
}

}  // namespace

TgaTraits prepareTga(SourceFile& file) {
  const std::string_view bytes = file.contents;
  if (bytes.size() < tgaHeaderSize) return {};
  const int type = bytes[typeAt] & ~RunLengthBit;
  // A palette has its own alpha, of which the header's count says nothing.
  const bool hasAlphaBits = (bytes[descriptorAt] & 0x0F) != 0 || type == Mapped;
  TgaTraits traits{hasAlphaBits ? alphaInExtension(bytes).value_or(Alpha::Straight) : Alpha::None,
                   (bytes[descriptorAt] & 0x10) != 0};
  traits.isPacked = type == TrueColor && bytes[depthAt] == 16 && traits.alpha != Alpha::None;
  if (traits.isPacked) {
    std::string grey(bytes);
    grey[typeAt] |= Grey;
    file.contents = std::move(grey);
  }
  return traits;
}

void finishTga(const TgaTraits& traits, std::span<std::uint8_t> rgba) {
  if (traits.isPacked) unpack(rgba);
  if (traits.alpha == Alpha::Straight) return;
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    std::uint8_t& alpha = rgba[at + 3];
    if (traits.alpha == Alpha::None) alpha = 255;
    if (alpha == 0 || alpha == 255) continue;
    for (std::uint8_t& color : rgba.subspan(at, 3))
      color = static_cast<std::uint8_t>(std::min((color * 255 + alpha / 2) / alpha, 255));
  }
}

}  // namespace kiln::pipeline
