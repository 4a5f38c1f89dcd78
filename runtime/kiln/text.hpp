// Lays out UTF-8 as quads, with kerning, wrapping and alignment.
//
// It sets one glyph for each character, from left to right. That is right for Latin, Greek,
// Cyrillic, Chinese, Japanese and Korean. It does not shape or reorder, so it is wrong for Arabic,
// Hebrew, the scripts of India and those of South-East Asia.
#pragma once

#include "kiln/font.hpp"

namespace kiln {

enum class Alignment : std::uint8_t { Left, Center, Right };

struct TextStyle {
  // The height of an em in pixels, or 0 for the font's first size. A font of bitmaps uses its
  // smallest size that is at least this. If that is exact, each quad lies on whole pixels.
  float size = 0;
  // Lines wrap at this width in pixels, and are aligned between x = 0 and it. With 0 they do not
  // wrap, and are aligned about x = 0.
  float width = 0;
  Alignment alignment = Alignment::Left;
  float lineSpacing = 1;  // It multiplies the font's line height.
};

struct GlyphQuad : TexturedQuad {
  std::uint32_t offset = 0;  // Where its character starts in the text, in bytes.
};

struct TextLayout {
  std::size_t quadCount = 0;  // How many the text has, which is never more than it has bytes.
  std::uint32_t lineCount = 0;
  std::uint32_t missingCount = 0;  // How many characters got the box, since the font lacks them.
  float width = 0;                 // That of the widest line.
  float height = 0;
};

// Writes a quad for each glyph that has ink, in the text's order, with the top of the first line at
// y = 0. If `quads` is too short it gets the first ones, so an empty span only measures.
//
// A line ends at LF, CR LF or CR. It wraps after spaces and hyphens, between Chinese or Japanese
// characters, and inside a word only if that is wider than the line. Tab stops are four spaces
// apart. It allocates nothing, and takes time in proportion to the text.
TextLayout layOutText(const FontView& font, std::string_view text, const TextStyle& style,
                      std::span<GlyphQuad> quads);

}  // namespace kiln
