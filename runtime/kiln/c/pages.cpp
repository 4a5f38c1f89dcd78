// Fonts, text and atlases.

#include "kiln/atlas.hpp"
#include "kiln/c/bridge.hpp"
#include "kiln/text.hpp"

using namespace kiln;
using namespace kiln::c;

static_assert(numberOf(Alignment::Right) == KILN_ALIGN_RIGHT);

namespace {

template <typename View, typename Plain>
kiln_status givePage(const Plain* plain, std::uint32_t number, kiln_page* page) {
  return give(withItem(plain, &View::pageCount, number), page, [&](const View& it) {
    const auto [path, width, height] = it.page(number);
    return kiln_page{cText(path), width, height};
  });
}

}  // namespace

kiln_status kiln_view_font(const void* bytes, size_t size, kiln_target target, kiln_font* font) {
  return viewBytes(bytes, size, target, font, viewFont, [](const FontView& it) {
    return kiln_font{it.glyphCount, it.sizeCount,  it.pageCount, it.ascent,
                     it.descent,    it.lineHeight, it.spread};
  });
}

kiln_status kiln_get_font_page(const kiln_font* font, uint32_t number, kiln_page* page) {
  return givePage<FontView>(font, number, page);
}

kiln_status kiln_lay_out_text(const kiln_font* font, const char* text, size_t size,
                              const kiln_text_style* style, kiln_glyph_quad* quads, size_t capacity,
                              kiln_text_layout* layout) {
  const FontView* view = keptIn<FontView>(font);
  if (view == nullptr || !isArray(text, size) || style == nullptr ||
      style->alignment > KILN_ALIGN_RIGHT || !isArray(quads, capacity) || layout == nullptr)
    return badArgument();
  const TextStyle own{style->size, style->width, static_cast<Alignment>(style->alignment),
                      style->line_spacing == 0 ? 1 : style->line_spacing};
  const TextLayout it = layOutText(*view, {text, size}, own, spanAs<GlyphQuad>(quads, capacity));
  *layout = {it.quadCount, it.lineCount, it.missingCount, it.width, it.height};
  return quads == nullptr || it.quadCount <= capacity ? KILN_OK : shortBuffer();
}

kiln_status kiln_find_glyph(const kiln_font* font, uint32_t character, uint32_t* number) {
  return giveFound(keptIn<FontView>(font), &character, number,
                   [&](const FontView& it) { return it.findGlyph(character); });
}

kiln_status kiln_get_glyph(const kiln_font* font, uint32_t number, uint32_t size,
                           kiln_glyph* glyph) {
  const FontView* view = withItem(font, &FontView::sizeCount, size);
  if (view != nullptr && number > view->glyphCount) return badArgument();
  return give(view, glyph, [&](const FontView& it) {
    const auto [advance, quad] = it.glyph(number, size);
    return kiln_glyph{it.character(number), it.size(size), advance, std::bit_cast<kiln_quad>(quad)};
  });
}

kiln_status kiln_get_kerning(const kiln_font* font, uint32_t first, uint32_t second, float* ems) {
  const FontView* view = keptIn<FontView>(font);
  if (view != nullptr && (first > view->glyphCount || second > view->glyphCount))
    return badArgument();
  return give(view, ems, [&](const FontView& it) { return it.kerning(first, second); });
}

kiln_status kiln_view_atlas(const void* bytes, size_t size, kiln_target target, kiln_atlas* atlas) {
  return viewBytes(bytes, size, target, atlas, viewAtlas, [](const AtlasView& it) {
    return kiln_atlas{it.spriteCount, it.sequenceCount, it.pageCount};
  });
}

kiln_status kiln_get_atlas_page(const kiln_atlas* atlas, uint32_t number, kiln_page* page) {
  return givePage<AtlasView>(atlas, number, page);
}

kiln_status kiln_get_sprite(const kiln_atlas* atlas, uint32_t number, kiln_sprite* sprite) {
  return give(withItem(atlas, &AtlasView::spriteCount, number), sprite, [&](const AtlasView& it) {
    const auto [name, quad, width, height, pivot, border] = it.sprite(number);
    return kiln_sprite{
        cText(name), std::bit_cast<kiln_quad>(quad), width,
        height,      {pivot[0], pivot[1]},           {border[0], border[1], border[2], border[3]}};
  });
}

kiln_status kiln_find_sprite(const kiln_atlas* atlas, const char* name, uint32_t* number) {
  return giveFound(keptIn<AtlasView>(atlas), name, number,
                   [&](const AtlasView& it) { return it.findSprite(name); });
}

kiln_status kiln_get_sequence(const kiln_atlas* atlas, uint32_t number, kiln_sequence* sequence) {
  return give(withItem(atlas, &AtlasView::sequenceCount, number), sequence,
              [&](const AtlasView& view) {
                const Sequence it = view.sequence(number);
                return kiln_sequence{cText(it.name), it.frameCount};
              });
}

kiln_status kiln_find_sequence(const kiln_atlas* atlas, const char* name, uint32_t* number) {
  return giveFound(keptIn<AtlasView>(atlas), name, number,
                   [&](const AtlasView& it) { return it.findSequenceNumber(name); });
}

kiln_status kiln_get_frame(const kiln_atlas* atlas, uint32_t sequence, uint32_t tick,
                           uint32_t* number) {
  return give(withItem(atlas, &AtlasView::sequenceCount, sequence), number,
              [&](const AtlasView& it) { return it.sequence(sequence).frame(tick); });
}

kiln_status kiln_nine_slice(const kiln_atlas* atlas, uint32_t number, float width, float height,
                            kiln_quad pieces[9]) {
  const AtlasView* view = withItem(atlas, &AtlasView::spriteCount, number);
  if (view == nullptr || pieces == nullptr) return badArgument();
  for (const TexturedQuad& piece : nineSlice(view->sprite(number), width, height))
    *pieces++ = std::bit_cast<kiln_quad>(piece);
  return KILN_OK;
}
