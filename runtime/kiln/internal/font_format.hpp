// The bytes of a .kfont, beside its pages. A game needs only font.hpp.
#pragma once

#include "kiln/font.hpp"
#include "kiln/internal/page_format.hpp"

namespace kiln {

inline constexpr Tag fontTag{'F', 'O', 'N', 'T'};  // One FontRecord.
// CharacterRecords in rising order. The last is that of the box, whose code is missingCharacter.
inline constexpr Tag charactersTag{'C', 'H', 'A', 'R'};
inline constexpr Tag sizesTag{'S', 'I', 'Z', 'E'};  // Floats.
inline constexpr Tag glyphsTag{'G', 'L', 'Y',
                               'F'};  // For each size, a GlyphRecord for each character.
inline constexpr Tag kerningTag{'K', 'E', 'R', 'N'};  // A table of exactly i16s, by rows.

inline constexpr char32_t missingCharacter = 0x110000;
inline constexpr float kerningStepsInEm = 8192;

struct FontRecord {
  float ascent;
  float descent;
  float lineHeight;
  float spread;
  std::uint32_t kerningColumns;
};

// A pair's kerning is in the row of its first character and the column of its second. Characters
// that kern alike share these.
struct CharacterRecord {
  char32_t code;
  std::uint16_t row;
  std::uint16_t column;
};

struct GlyphRecord {
  float advance;
  std::int16_t left;  // These lead from the pen to the rectangle's top left, with y down.
  std::int16_t top;
  PageRectangle place;
  std::uint16_t zero;
};
static_assert(sizeof(GlyphRecord) == 20);

}  // namespace kiln
