// What laying out text needs to know of Unicode. The font builder asks the same questions, so that
// it cooks just the glyphs that a text will use.
#pragma once

#include <cstddef>
#include <string_view>

namespace kiln {

inline constexpr char32_t replacementCharacter = 0xFFFD;

// Returns the character that starts at `at`, and moves that past it. A byte that starts no valid
// UTF-8 gives replacementCharacter.
char32_t takeCharacter(std::string_view text, std::size_t& at);

bool endsLine(char32_t character);
// It is a tab, or a space of any width. One that a font lacks is taken for its plain space.
bool isBlank(char32_t character);
// It has no glyph and no width, as a control, a soft hyphen or a variation selector has not.
bool isInvisible(char32_t character);
// Whether a line may wrap between two neighbours.
bool mayWrapBetween(char32_t before, char32_t after);

}  // namespace kiln
