#include "kiln/internal/characters.hpp"

#include <bit>

namespace kiln {
namespace {

constexpr char32_t zeroWidthSpace = 0x200B;

bool isWithin(char32_t character, char32_t first, char32_t last) {
  return character >= first && character <= last;
}

bool isAmong(char32_t character, std::u32string_view list) {
  return list.find(character) != list.npos;
}

// Chinese and Japanese have no spaces, and wrap between any two of these.
bool isIdeographic(char32_t character) {
  return isWithin(character, 0x2E80, 0x312F) || isWithin(character, 0x3190, 0x9FFF) ||
         isWithin(character, 0xF900, 0xFAFF) || isWithin(character, 0xFF01, 0xFF9F) ||
         isWithin(character, 0x20000, 0x3FFFF);
}

// Japanese typesetting calls these two rules kinsoku.
bool mustNotStartLine(char32_t character) {
  return isAmong(
      character,
      U"!%),.:;?]}"
      U"’”…‥、。々〉》」』】〕〗〙〜ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶ・ーヽヾ"
      U"！％），．：；？］｝～｡｣､･ｰﾞﾟ\u3099\u309A");
}
bool mustNotEndLine(char32_t character) {
  return isAmong(character, U"$([{‘“〈《「『【〔〖〘（［｛｢￥");
}

// These are the no-break spaces and the word joiner.
bool glues(char32_t character) { return isAmong(character, U"\u00A0\u2007\u202F\u2060"); }

}  // namespace

char32_t takeCharacter(std::string_view text, std::size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead;
  if (length == 1 || length > 4 || length - 1 > text.size() - at) return replacementCharacter;
  char32_t character = lead & (0x7FU >> length);
  for (const char next : text.substr(at, length - 1)) {
    if ((next & 0xC0) != 0x80) return replacementCharacter;
    character = character << 6 | (next & 0x3F);
  }
  constexpr char32_t leastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  if (!isWithin(character, leastOfLength[length], 0x10FFFF) || isWithin(character, 0xD800, 0xDFFF))
    return replacementCharacter;
  at += length - 1;
  return character;
}

bool endsLine(char32_t character) {
  return isWithin(character, '\n', '\r') || character == 0x85 ||
         isWithin(character, 0x2028, 0x2029);
}

bool isBlank(char32_t character) {
  if (character < 0xA0) return character == ' ' || character == '\t';
  return isWithin(character, 0x2000, 0x200A) || isAmong(character, U"\u00A0\u202F\u205F\u3000");
}

bool isInvisible(char32_t character) {
  if (character < 0x7F) return character < ' ' && character != '\t';
  return character < 0xA0 || character == 0xAD || isWithin(character, zeroWidthSpace, 0x200F) ||
         isWithin(character, 0x2028, 0x202E) || isWithin(character, 0x2060, 0x206F) ||
         isWithin(character, 0xFE00, 0xFE0F) || character == 0xFEFF ||
         isWithin(character, 0xE0000, 0xE0FFF);
}

bool mayWrapBetween(char32_t before, char32_t after) {
  if (isBlank(after) || (std::max(before, after) >= 0xA0 && (glues(before) || glues(after))))
    return false;
  if (isBlank(before) || before == zeroWidthSpace) return true;
  if (before == '-') return after != '-' && !isWithin(after, '0', '9');
  if (before == 0x2010 || before == 0x2013 || before == 0x2014) return after != before;  // Dashes.
  return (isIdeographic(before) || isIdeographic(after)) && !mustNotStartLine(after) &&
         !mustNotEndLine(before);
}

}  // namespace kiln
