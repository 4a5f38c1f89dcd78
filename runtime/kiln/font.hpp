// A font is the glyphs of some characters, drawn on pages, with their metrics and kerning. A game
// needs only viewFont and the pages from here: text.hpp turns a string into quads.
//
// A page has one channel, red. In a font of bitmaps that is how much of the texel the glyph covers.
// In a distance field it is 0.5 on the glyph's edge, and rises inwards.
#pragma once

#include "kiln/page.hpp"

namespace kiln {

// One character at one of the font's sizes, in pixels at that size.
struct Glyph {
  float advance;  // How far it moves the pen.
  // It is placed for a pen at (0, 0) on the baseline. That of a space has no area.
  TexturedQuad quad;
};

// A checked font. It points into the bytes that it was made from. A size is the height of an em in
// pixels, as in CSS.
struct FontView {
  // Each character has one glyph. The number glyphCount itself stands for the box that a missing
  // character gets.
  std::uint32_t glyphCount = 0;
  std::uint32_t sizeCount = 0;  // A distance field has one size, which serves for all.
  std::uint32_t pageCount = 0;
  // These three are in ems. The ascent is above the baseline, and the descent below it.
  float ascent = 0;
  float descent = 0;
  float lineHeight = 0;
  // A distance field falls from 0.5 to 0 over this many texels. It is 0 for bitmaps.
  float spread = 0;
  Container container{};

  // The sizes rise.
  float size(std::size_t number) const { return sizes.record<float>(number); }
  Page page(std::size_t number) const;
  // It takes constant time for ASCII, and otherwise searches by halves.
  std::optional<std::uint32_t> findGlyph(char32_t character) const;
  char32_t character(std::size_t glyphNumber) const;
  Glyph glyph(std::size_t number, std::size_t sizeNumber = 0) const;
  // Returns what to add to the first glyph's advance when the second follows it, in ems.
  float kerning(std::size_t first, std::size_t second) const;

  // The rest is the file's own, which internal/font_format.hpp describes.
  std::uint32_t kerningColumns = 0;
  Section characters, sizes, glyphs, kerns, pages, names;
};

Result<FontView> viewFont(Bytes file, Target target);

}  // namespace kiln
