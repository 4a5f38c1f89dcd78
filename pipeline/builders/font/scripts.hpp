// What HarfBuzz knows of a character's script.
#pragma once

#include <cstdint>
#include <string>

namespace kiln::pipeline {

// Returns the tag of ISO 15924 as HarfBuzz numbers it, or 0 for a character such as a digit, which
// any script may use.
std::uint32_t scriptOf(char32_t character);

// Whether the letters of the character's script join, reorder or run from right to left.
bool needsShaping(char32_t character);

bool isCombiningMark(char32_t character);

}  // namespace kiln::pipeline
