#pragma once

#include "kiln/internal/font_format.hpp"
#include "pipeline/builders/font/face.hpp"

namespace kiln::pipeline {

// A character, and the glyph that stands for it.
struct ChosenGlyph {
  char32_t character;
  std::uint32_t face;  // The font's own is 0, and its fallbacks follow.
  std::uint32_t glyph;
};

// The table that a .kfont has.
struct KerningTable {
  std::vector<CharacterRecord> characters;  // They are in the order of the chosen glyphs.
  std::uint32_t columnCount;
  std::vector<std::int16_t> steps;
};

// Finds the kerning of each pair of one face and one script, whether GPOS or an older table has it.
KerningTable kerningOf(std::span<const ChosenGlyph> glyphs, std::span<const Face> faces);

}  // namespace kiln::pipeline
