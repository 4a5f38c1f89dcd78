// The runtime's loaders of fonts and atlases, and its layout of text.

#include "kiln/atlas.hpp"
#include "kiln/internal/characters.hpp"
#include "kiln/text.hpp"
#include "tests/fuzz/loaders.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/native_files.hpp"
#include "tests/support/square_font.hpp"

namespace kiln::pipeline {
namespace {

template <typename View>
void useQuad(const TexturedQuad& quad, const View& view) {
  requireOfReader(
      quad.page < view.pageCount && quad.u0 >= 0 && quad.v0 >= 0 && quad.u1 <= 1 && quad.v1 <= 1,
      "a quad is outside its page");
  useText(view.page(quad.page).path);
}

// Returns where the characters that get a quad start. It leaves out the blanks, since a font may
// give them ink, and those at which a line wraps are not drawn.
std::vector<std::uint32_t> drawnOffsets(const FontView& font, std::string_view text, float width) {
  std::vector<GlyphQuad> quads(text.size());
  const TextLayout layout = layOutText(font, text, {10, width, Alignment::Center}, quads);
  requireOfReader(layout.quadCount <= text.size(), "a text has more quads than bytes");
  requireOfReader(layOutText(font, text, {10, width}, {}).quadCount == layout.quadCount,
                  "measuring counts other quads than drawing");
  std::vector<std::uint32_t> offsets;
  for (const GlyphQuad& quad : std::span(quads).first(layout.quadCount)) {
    useQuad(quad, font);
    if (std::size_t at = quad.offset; !isBlank(takeCharacter(text, at)))
      offsets.push_back(quad.offset);
  }
  return offsets;
}

void setText(const FontView& font, std::string_view text) {
  const std::vector<std::uint32_t> unwrapped = drawnOffsets(font, text, 0);
  for (const float width : {1.0F, 35.0F})
    requireOfReader(drawnOffsets(font, text, width) == unwrapped, "wrapping has lost a glyph");
}

void useFont(const FontView& font) {
  for (std::uint32_t number = 0; number <= font.glyphCount; ++number) {
    requireOfReader(font.findGlyph(font.character(number)).value_or(font.glyphCount) == number,
                    "it finds another glyph");
    font.kerning(number, font.glyphCount - number);
    for (std::size_t size = 0; size < font.sizeCount; ++size)
      useQuad(font.glyph(number, size).quad, font);
  }
  setText(font, "AV-a\tb \xE6\x97\xA5\r\n\xFF");
}

void useAtlas(const AtlasView& atlas) {
  for (std::size_t number = 0; number < atlas.spriteCount; ++number) {
    const Sprite sprite = atlas.sprite(number);
    useText(sprite.name);
    useQuad(sprite.quad, atlas);
    atlas.findSprite(sprite.name);
    nineSlice(sprite, 3, 300);
  }
  for (std::size_t number = 0; number < atlas.sequenceCount; ++number) {
    const Sequence sequence = atlas.sequence(number);
    atlas.findSequence(sequence.name);
    for (std::size_t tick = 0; tick <= sequence.frameCount; ++tick)
      atlas.sprite(sequence.frame(tick));
  }
}

bool runPagedLoaders(const std::string& input) {
  const auto file = exactCopy(resealed(input));
  return std::max(isUsed(viewFont(file, targetOf(file)), useFont),
                  isUsed(viewAtlas(file, targetOf(file)), useAtlas));
}

Files pagedSeeds() {
  const Files sources{
      {"a.png", keptFiles("released/1/sources").at("red.png")},
      {"a.atlas",
       "return { images = { { path = 'a.png', grid = { columns = 2, rows = 2 }, border = 1 } } }"}};
  return {{"a.kfont", squareFont()}, {"a.katlas", cookFile("atlas", "a.atlas", {}, sources).bytes}};
}

bool runTextLayout(const std::string& input) {
  static const std::string font = squareFont();
  setText(*viewFont(bytesOf(font), Target::OpenGl), asText(exactCopy(input)));
  return true;
}

}  // namespace

const FuzzTarget pagedLoadersTarget{"paged_loaders", runPagedLoaders, pagedSeeds};
const FuzzTarget textLayoutTarget{
    "text_layout", runTextLayout, [] {
      return Files{{"text", "AV a-b\tb\r\n日本。\xF0\x9F\x99\x82 a\xCC\x81\xC2\xAD"}};
    }};

}  // namespace kiln::pipeline
