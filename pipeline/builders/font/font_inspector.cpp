#include "pipeline/builders/font/font_inspector.hpp"

#include <fmt/format.h>

#include "kiln/internal/font_format.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {
namespace {

// These are in the form that the setting `ranges` takes.
Words rangesIn(const FontView& font) {
  Words ranges;
  for (std::uint32_t first = 0, last = 0; first < font.glyphCount; first = ++last) {
    while (last + 1 < font.glyphCount && font.character(last + 1) == font.character(last) + 1)
      ++last;
    ranges.push_back(fmt::format("U+{:04X}", std::uint32_t{font.character(first)}));
    if (last > first)
      ranges.back() += fmt::format("-U+{:04X}", std::uint32_t{font.character(last)});
  }
  return ranges;
}

std::uint64_t kernedPairsIn(const FontView& font) {
  std::vector<std::uint64_t> inRow(font.kerns.count / font.kerningColumns);
  std::vector<std::uint64_t> inColumn(font.kerningColumns);
  for (std::size_t number = 0; number < font.glyphCount; ++number) {
    ++inRow[font.characters.record<CharacterRecord>(number).row];
    ++inColumn[font.characters.record<CharacterRecord>(number).column];
  }
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < inRow.size() * inColumn.size(); ++at)
    count += font.kerns.record<std::int16_t>(at) == 0
                 ? 0
                 : inRow[at / inColumn.size()] * inColumn[at % inColumn.size()];
  return count;
}

void addFontFacts(const BuiltFile& file, Json& facts) {
  const FontView font = file.checked(viewFont(file.bytes, file.target));
  Json sizes = Json::array();
  for (std::size_t number = 0; number < font.sizeCount; ++number)
    sizes.push_back(font.size(number));
  facts.update({{"glyph_count", font.glyphCount},
                {"distance_field", font.spread > 0},
                {"spread", font.spread},
                {"sizes", std::move(sizes)},
                {"ascent", font.ascent},
                {"descent", font.descent},
                {"line_height", font.lineHeight},
                {"kerned_pairs", kernedPairsIn(font)},
                {"ranges", Json(rangesIn(font))},
                {"pages", factsOfPages(font.container)}});
}

void addFontFields(const BuiltFile& file, std::vector<Field>& fields) {
  const FontView font = file.checked(viewFont(file.bytes, file.target));
  addRecordFields(font.container,
                  {{pagesTag, "page: path, width, height"},
                   {fontTag, "ascent, descent, line height, spread, kerning columns"},
                   {charactersTag, "character: code, kerning row and column"},
                   {sizesTag, "size"},
                   {glyphsTag, "glyph: advance, left, top, page, x, y, width, height"},
                   {namesTag, "names"}},
                  fields);
  fields.push_back({font.kerns.data, "kerning table"});
}

}  // namespace

const Inspector fontInspector{isNativeFile, addFontFacts, addFontFields};

}  // namespace kiln::pipeline
