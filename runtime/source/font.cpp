#include "kiln/font.hpp"

#include <cmath>

#include "kiln/internal/bisection.hpp"
#include "kiln/internal/font_format.hpp"

namespace kiln {
namespace {

bool areCharactersValid(const FontView& font) {
  const std::uint32_t rowCount = font.kerns.count / font.kerningColumns;
  std::int64_t previous = -1;
  return font.characters.allAre<CharacterRecord>([&](const CharacterRecord& it) {
    return std::exchange(previous, it.code) < it.code && it.row < rowCount &&
           it.column < font.kerningColumns;
  }) && previous == missingCharacter;
}

}  // namespace

Page FontView::page(std::size_t number) const { return pageAt(number, pages, names); }

char32_t FontView::character(std::size_t glyphNumber) const {
  return characters.record<CharacterRecord>(glyphNumber).code;
}

std::optional<std::uint32_t> FontView::findGlyph(char32_t character) const {
  const auto characterOf = [&](std::uint32_t number) { return this->character(number); };
  const std::uint32_t ifNoneIsLeftOut = character - characterOf(0);
  if (ifNoneIsLeftOut < glyphCount && characterOf(ifNoneIsLeftOut) == character)
    return ifNoneIsLeftOut;
  return findByHalves(glyphCount, character, characterOf);
}

Glyph FontView::glyph(std::size_t number, std::size_t sizeNumber) const {
  const auto record = glyphs.record<GlyphRecord>(sizeNumber * characters.count + number);
  return {record.advance, quadOf(record.place, record.left, record.top, pages)};
}

float FontView::kerning(std::size_t first, std::size_t second) const {
  const std::size_t row = characters.record<CharacterRecord>(first).row;
  const std::size_t column = characters.record<CharacterRecord>(second).column;
  return static_cast<float>(kerns.record<std::int16_t>(row * kerningColumns + column)) /
         kerningStepsInEm;
}

Result<FontView> viewFont(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Font, target);
  if (!container) return container.error();
  FontView font{.container = *container,
                .characters = container->find(charactersTag),
                .sizes = container->find(sizesTag),
                .glyphs = container->find(glyphsTag),
                .kerns = container->find(kerningTag),
                .pages = container->find(pagesTag),
                .names = container->find(namesTag)};
  const Section head = container->find(fontTag);
  if (!head.holds<FontRecord>() || !font.characters.holds<CharacterRecord>() ||
      !font.sizes.holds<float>() || !font.glyphs.holds<GlyphRecord>() ||
      !font.kerns.holds<std::int16_t>() ||
      font.glyphs.count != std::uint64_t{font.sizes.count} * font.characters.count)
    return malformed("a section is missing or too small");
  const auto record = head.record<FontRecord>();
  font.glyphCount = font.characters.count - 1;
  font.sizeCount = font.sizes.count;
  font.pageCount = font.pages.count;
  font.ascent = record.ascent;
  font.descent = record.descent;
  font.lineHeight = record.lineHeight;
  font.spread = record.spread;
  font.kerningColumns = record.kerningColumns;

  if (!std::isfinite(font.ascent + font.descent + font.lineHeight + font.spread) ||
      !font.sizes.allAre<float>([](float size) { return std::isfinite(size) && size >= 1; }))
    return malformed("its metrics are impossible");
  if (font.kerningColumns == 0 || !areCharactersValid(font))
    return malformed("its characters are out of order, or outside the kerning table");
  if (!arePagesValid(font.pages, font.names) ||
      !font.glyphs.allAre<GlyphRecord>([&](const GlyphRecord& it) {
        return std::isfinite(it.advance) && liesOnAPage(it.place, font.pages);
      }))
    return malformed("a glyph is outside its page");
  return font;
}

}  // namespace kiln
