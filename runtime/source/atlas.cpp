#include "kiln/atlas.hpp"

#include <algorithm>
#include <cmath>

#include "kiln/internal/atlas_format.hpp"
#include "kiln/internal/bisection.hpp"

namespace kiln {
namespace {

template <typename Record>
std::optional<std::uint32_t> findNamed(std::string_view name, const Section& records,
                                       const Section& names) {
  return findByHalves(records.count, name, [&](std::uint32_t number) {
    return names.textAt(records.record<Record>(number).name);
  });
}

// The four lines that cut a nine-slice along one axis, on the screen and on the page.
struct Cuts {
  std::array<float, 4> places;
  std::array<float, 4> coordinates;
};

// `kept` is the part of the whole image that the page has, and `texture` is where it has that.
Cuts cutsOf(float whole, std::array<float, 2> border, float length, std::array<float, 2> kept,
            std::array<float, 2> texture) {
  const float shrink =
      border[0] + border[1] > length && length >= 0 ? length / (border[0] + border[1]) : 1;
  const std::array inImage{0.0F, border[0], whole - border[1], whole};
  Cuts cuts{{0, shrink * border[0], length - shrink * border[1], length}};
  for (std::size_t at = 0; at < 4; ++at) {
    // Only a sprite with no border is trimmed, so its margins stretch with its middle.
    const float pixel = std::clamp(inImage[at], kept[0], kept[1]);
    cuts.places[at] += (pixel - inImage[at]) * length / whole;
    cuts.coordinates[at] = std::lerp(
        texture[0], texture[1], kept[1] > kept[0] ? (pixel - kept[0]) / (kept[1] - kept[0]) : 0);
  }
  return cuts;
}

}  // namespace

Page AtlasView::page(std::size_t number) const { return pageAt(number, pages, names); }

Sprite AtlasView::sprite(std::size_t number) const {
  const auto it = sprites.record<SpriteRecord>(number);
  return {names.textAt(it.name),
          quadOf(it.place, static_cast<float>(it.left) - it.pivot[0],
                 static_cast<float>(it.top) - it.pivot[1], pages),
          it.width,
          it.height,
          it.pivot,
          it.border};
}

std::optional<std::uint32_t> AtlasView::findSprite(std::string_view name) const {
  return findNamed<SpriteRecord>(name, sprites, names);
}

Sequence AtlasView::sequence(std::size_t number) const {
  const auto [name, first, count] = sequences.record<SequenceRecord>(number);
  return {names.textAt(name), count,
          frames.data.subspan(std::size_t{first} * 4, std::size_t{count} * 4)};
}

std::optional<std::uint32_t> AtlasView::findSequenceNumber(std::string_view name) const {
  return findNamed<SequenceRecord>(name, sequences, names);
}

std::optional<Sequence> AtlasView::findSequence(std::string_view name) const {
  const auto number = findSequenceNumber(name);
  return number ? std::optional(sequence(*number)) : std::nullopt;
}

Result<AtlasView> viewAtlas(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Atlas, target);
  if (!container) return container.error();
  const Section sprites = container->find(spritesTag);
  const Section sequences = container->find(sequencesTag);
  const Section frames = container->find(spriteFramesTag);
  const Section pages = container->find(pagesTag);
  const Section names = container->find(namesTag);
  if (!sprites.isEmptyOrHolds<SpriteRecord>() || !sequences.isEmptyOrHolds<SequenceRecord>() ||
      (frames.count > 0 && frames.recordSize != 4) || !arePagesValid(pages, names))
    return malformed("a section is missing or too small");
  if (!sprites.allAre<SpriteRecord>([&](const SpriteRecord& it) {
        return names.hasTextAt(it.name) && std::isfinite(it.pivot[0] + it.pivot[1]) &&
               it.width > 0 && it.height > 0 && liesOnAPage(it.place, pages);
      }))
    return malformed("a sprite is outside its page");
  if (!sequences.allAre<SequenceRecord>([&](const SequenceRecord& it) {
        return names.hasTextAt(it.name) && it.frameCount > 0 &&
               std::uint64_t{it.firstFrame} + it.frameCount <= frames.count;
      }) ||
      !frames.allAre<std::uint32_t>([&](std::uint32_t it) { return it < sprites.count; }))
    return malformed("a sequence has a frame that is no sprite");
  return AtlasView{sprites.count, sequences.count, pages.count, *container, sprites,
                   sequences,     frames,          pages,       names};
}

std::array<TexturedQuad, 9> nineSlice(const Sprite& sprite, float width, float height) {
  const TexturedQuad& quad = sprite.quad;
  const auto [pivotX, pivotY] = sprite.pivot;
  const auto border = [&](std::size_t side) { return static_cast<float>(sprite.border[side]); };
  const Cuts across = cutsOf(static_cast<float>(sprite.width), {border(0), border(2)}, width,
                             {quad.left + pivotX, quad.right + pivotX}, {quad.u0, quad.u1});
  const Cuts down = cutsOf(static_cast<float>(sprite.height), {border(1), border(3)}, height,
                           {quad.top + pivotY, quad.bottom + pivotY}, {quad.v0, quad.v1});
  std::array<TexturedQuad, 9> pieces;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const std::size_t x = at % 3, y = at / 3;
    pieces[at] = {across.places[x],          down.places[y],          across.places[x + 1],
                  down.places[y + 1],        across.coordinates[x],   down.coordinates[y],
                  across.coordinates[x + 1], down.coordinates[y + 1], quad.page};
  }
  return pieces;
}

}  // namespace kiln
