#pragma once

#include "kiln/internal/font_format.hpp"
#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {

extern const Warning colorGlyphsWarning;

// The sections of a .kfont, but for its pages.
struct BuiltFont {
  FontRecord head;
  std::vector<CharacterRecord> characters;
  std::vector<float> sizes;
  std::vector<GlyphRecord> glyphs;
  std::vector<std::int16_t> kerning;
};

template <typename Wire>
void fields(Wire& wire, FontRecord& it) {
  wire(it.ascent, it.descent, it.lineHeight, it.spread, it.kerningColumns);
}

template <typename Wire>
void fields(Wire& wire, GlyphRecord& it) {
  wire(it.advance, it.left, it.top, it.place, it.zero);
}

template <typename Wire>
void fields(Wire& wire, BuiltFont& it) {
  wire(it.head, it.characters, it.sizes, it.glyphs, it.kerning);
}

// Chooses the glyphs that the job asks for, draws them, and returns the font with its pages.
std::pair<BuiltFont, std::vector<Bitmap>> layOutFont(const Job& job, Context& context);

}  // namespace kiln::pipeline
