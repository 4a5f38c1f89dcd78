#include "tests/support/square_font.hpp"

#include <vector>

#include "kiln/internal/font_format.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {

std::string squareFont() {
  std::vector<CharacterRecord> characters;
  for (const char32_t code : std::u32string(U" -AVab。日本") + missingCharacter)
    characters.push_back({code, code == 'A', code == 'V'});
  std::vector<GlyphRecord> glyphs;
  for (const int size : {10, 20}) {
    for (const CharacterRecord& it : characters) {
      const auto side = static_cast<std::uint16_t>(it.code == ' ' ? 0 : size * 8 / 10);
      glyphs.push_back(
          {static_cast<float>(size), 0, static_cast<std::int16_t>(-side), {0, 0, 0, side, side}});
    }
  }
  NativeWriter file(Kind::Font, Target::OpenGl);
  file.addRecord(pagesTag, PageRecord{file.addName("data/page.dds"), 32, 32});
  file.addRecord(fontTag, FontRecord{0.8F, 0.2F, 1.2F, 0, 2});
  file.addRecords<CharacterRecord>(charactersTag, characters);
  file.addRecords<float>(sizesTag, std::array{10.0F, 20.0F});
  file.addRecords<GlyphRecord>(glyphsTag, glyphs);
  file.addRecords<std::int16_t>(kerningTag, std::array<std::int16_t, 4>{0, 0, 0, -8192 / 5});
  return std::move(file).finish();
}

}  // namespace kiln::pipeline
