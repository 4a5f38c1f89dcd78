#include "kiln/text.hpp"

#include <algorithm>
#include <cmath>

#include "kiln/internal/characters.hpp"

namespace kiln {
namespace {

// The font at one size.
class Typeface {
 public:
  Typeface(const FontView& font, float size) : font_(font), size_(size > 0 ? size : font.size(0)) {
    while (sizeNumber_ + 1 < font.sizeCount && font.size(sizeNumber_) < size_) ++sizeNumber_;
    scale_ = size_ / font.size(sizeNumber_);
  }

  // A bitmap stays sharp only on whole pixels.
  float snapped(float pixels) const {
    return font_.spread == 0 && scale_ == 1 ? std::round(pixels) : pixels;
  }
  float pixelsOf(float ems) const { return snapped(ems * size_); }

  std::uint32_t numberOf(char32_t character) const {
    if (const auto own = font_.findGlyph(character)) return *own;
    return isBlank(character) && character != ' ' ? numberOf(' ') : font_.glyphCount;
  }

  Glyph glyph(std::uint32_t number) const {
    Glyph glyph = font_.glyph(number, sizeNumber_);
    for (float* length :
         {&glyph.advance, &glyph.quad.left, &glyph.quad.top, &glyph.quad.right, &glyph.quad.bottom})
      *length *= scale_;
    return glyph;
  }

  float kerning(std::uint32_t first, std::uint32_t second) const {
    return pixelsOf(font_.kerning(first, second));
  }

 private:
  const FontView& font_;
  float size_;
  std::size_t sizeNumber_ = 0;
  float scale_;
};

// It moves along one line.
struct Pen {
  // Moves past a visible character, and returns its quad on a baseline at y = 0.
  TexturedQuad write(char32_t character, const Typeface& face) {
    const std::uint32_t number = face.numberOf(character);
    Glyph glyph = face.glyph(number);
    if (character == '\t' && glyph.advance > 0) {
      glyph.advance = 4 * glyph.advance - std::fmod(x, 4 * glyph.advance);
    } else if (last) {
      x += face.kerning(*last, number);
    }
    glyph.quad.left += x;
    glyph.quad.right += x;
    x += glyph.advance;
    last = character == '\t' ? std::nullopt : std::optional(number);
    return glyph.quad;
  }

  float x = 0;
  std::optional<std::uint32_t> last;  // The number of the glyph that the next is kerned with.
};

struct Line {
  std::size_t end = 0;  // The spaces at which it wraps are not part of it.
  float width = 0;
  std::size_t next = 0;  // Where the next line starts. It is past the text if there is none.
};

Line findLine(std::string_view text, std::size_t start, float mostWidth, const Typeface& face) {
  Pen pen;
  Line toLastInk{start};
  std::optional<Line> toLastBreak;
  char32_t before = 0;
  std::size_t at = start;
  for (std::size_t next = start; at < text.size(); at = next) {
    const char32_t character = takeCharacter(text, next);
    if (endsLine(character)) break;
    const bool hasInk = toLastInk.end > start;
    if (hasInk && mayWrapBetween(before, character))
      toLastBreak = Line{toLastInk.end, toLastInk.width, at};
    before = character;
    if (isInvisible(character)) continue;
    pen.write(character, face);
    if (isBlank(character)) continue;
    // A combining mark adds no width, so it stays with its letter.
    if (hasInk && pen.x > std::max(mostWidth, toLastInk.width))
      return toLastBreak.value_or(Line{toLastInk.end, toLastInk.width, at});
    toLastInk = {next, pen.x};
  }
  Line line{at, std::max(std::min(pen.x, mostWidth), toLastInk.width), at + 1};
  if (at < text.size()) takeCharacter(text, line.next = at);
  if (text.substr(at).starts_with("\r\n")) ++line.next;
  return line;
}

}  // namespace

TextLayout layOutText(const FontView& font, std::string_view text, const TextStyle& style,
                      std::span<GlyphQuad> quads) {
  const Typeface face(font, style.size);
  const bool wraps = style.width > 0;
  const float lineHeight = face.pixelsOf(font.lineHeight * style.lineSpacing);
  TextLayout layout;
  for (std::size_t start = 0; start <= text.size(); ++layout.lineCount) {
    const Line line = findLine(text, start, wraps ? style.width : INFINITY, face);
    const float spare = (wraps ? style.width : 0) - line.width;
    const float left = face.snapped(spare * static_cast<float>(style.alignment) / 2);
    const float baseline =
        face.pixelsOf(font.ascent) + lineHeight * static_cast<float>(layout.lineCount);
    Pen pen;
    for (std::size_t at = start, next = start; at < line.end; at = next) {
      const char32_t character = takeCharacter(text, next);
      if (isInvisible(character)) continue;
      GlyphQuad quad{pen.write(character, face), static_cast<std::uint32_t>(at)};
      if (pen.last == font.glyphCount) ++layout.missingCount;
      if (quad.u0 == quad.u1 || layout.quadCount++ >= quads.size()) continue;
      quad.left += left;
      quad.right += left;
      quad.top += baseline;
      quad.bottom += baseline;
      quads[layout.quadCount - 1] = quad;
    }
    layout.width = std::max(layout.width, line.width);
    layout.height = baseline + face.pixelsOf(font.descent);
    start = line.next;
  }
  return layout;
}

}  // namespace kiln
