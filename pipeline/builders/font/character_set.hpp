#pragma once

#include <set>

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

extern const Setting rangesSetting;
extern const Setting textSetting;
extern const Warning missingGlyphWarning;
extern const Warning needsShapingWarning;

struct CharacterRange {
  char32_t first;
  char32_t last;
  std::string written;  // As the user gave it.
};

// Returns the entry's ranges. An entry with neither ranges nor texts has Latin-1, or all characters
// if its fonts have no Latin.
std::vector<CharacterRange> rangesOf(const Settings& settings, bool hasLatin);

// A job of its own reads the entry's texts, so that an edit which brings no new character draws no
// glyph again.
struct FindCharacters {
  static constexpr std::string_view kind = "characters of texts";
};
void findCharacters(const Job& job, FindCharacters payload, Context& context);

// Returns the characters of the entry's texts that need a glyph.
std::set<char32_t> charactersOfTexts(const Job& job, Context& context);

// Reports each of these characters at its first place in the entry's texts.
void reportMissing(std::set<char32_t> missing, const Job& job, Context& context);

}  // namespace kiln::pipeline
