#include "examples/walk/score.hpp"

#include "examples/walk/blocks.hpp"
#include "kiln/text.hpp"
#include "render/game.hpp"

namespace walk {
namespace {

using namespace kiln::render;

// Draws a quad of a font or an atlas, moved by so many pixels. A game with much text would put all
// its quads into one vertex buffer.
template <typename View>
void drawQuad(const View& view, const kiln::TexturedQuad& quad, glm::vec2 offset,
              const char* effect, Assets& assets, Renderer& renderer) {
  const glm::vec2 screen(renderer.size().width, renderer.size().height);
  const glm::vec4 place((glm::vec2(quad.left, quad.top) + offset) / screen,
                        (glm::vec2(quad.right, quad.bottom) + offset) / screen);
  setBlock(renderer, blocks::Quad{arrayOf(place), {quad.u0, quad.v0, quad.u1, quad.v1}});
  renderer.setTexture("page", assets.texture(view.page(quad.page).path),
                      {kiln::Wrap::Clamp, kiln::Wrap::Clamp});
  const Mesh& square = assets.mesh(::assets::meshes::square_kmesh);
  renderer.draw(square, assets.effect(effect), square.levels[0].whole);
}

}  // namespace

void drawScore(int stepCount, Assets& assets, Renderer& renderer) {
  namespace effects = ::assets::effects;
  namespace sprites = ::assets::sprites::score_sprites;
  const kiln::FontView& font = assets.font(::assets::fonts::score_kfont);
  const kiln::AtlasView& atlas = assets.atlas(::assets::sprites::score_katlas);
  const std::string text = "Steps: " + std::to_string(stepCount);
  std::array<kiln::GlyphQuad, 32> glyphs;
  const kiln::TextLayout layout = kiln::layOutText(font, text, {.size = 32}, glyphs);

  // After a hot reload, the atlas may have lost a sprite.
  if (const auto panel = atlas.findSprite(sprites::panel)) {
    for (const kiln::TexturedQuad& piece :
         kiln::nineSlice(atlas.sprite(*panel), layout.width + 88, 64))
      drawQuad(atlas, piece, {24, 24}, effects::sprite_keffect, assets, renderer);
  }
  if (const auto star = atlas.findSprite(sprites::star))
    drawQuad(atlas, atlas.sprite(*star).quad, {36, 32}, effects::sprite_keffect, assets, renderer);
  for (const kiln::GlyphQuad& glyph : std::span(glyphs).first(layout.quadCount))
    drawQuad(font, glyph, {92, 56 - layout.height / 2}, effects::glyph_keffect, assets, renderer);
}

}  // namespace walk
