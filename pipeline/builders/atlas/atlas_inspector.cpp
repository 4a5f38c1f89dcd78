#include "pipeline/builders/atlas/atlas_inspector.hpp"

#include <algorithm>

#include "kiln/internal/atlas_format.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {
namespace {

void addAtlasFacts(const BuiltFile& file, Json& facts) {
  const AtlasView atlas = file.checked(viewAtlas(file.bytes, file.target));
  Json sprites = Json::array();
  for (std::size_t number = 0; number < atlas.spriteCount; ++number) {
    const auto it = atlas.sprites.record<SpriteRecord>(number);
    Json sprite{{"name", atlas.sprite(number).name},
                {"page", it.place.page},
                {"x", it.place.x},
                {"y", it.place.y},
                {"width", it.place.width},
                {"height", it.place.height},
                {"offset", Json::array({it.left, it.top})},
                {"image_size", Json::array({it.width, it.height})},
                {"pivot", Json(it.pivot)}};
    if (std::ranges::max(it.border) > 0) sprite["border"] = Json(it.border);
    sprites.push_back(std::move(sprite));
  }
  Json sequences = Json::array();
  for (std::size_t number = 0; number < atlas.sequenceCount; ++number) {
    const Sequence sequence = atlas.sequence(number);
    Json frames = Json::array();
    for (std::size_t frame = 0; frame < sequence.frameCount; ++frame)
      frames.push_back(atlas.sprite(sequence.frame(frame)).name);
    sequences.push_back(Json{{"name", sequence.name}, {"frames", std::move(frames)}});
  }
  facts.update({{"pages", factsOfPages(atlas.container)},
                {"sprites", std::move(sprites)},
                {"sequences", std::move(sequences)}});
}

void addAtlasFields(const BuiltFile& file, std::vector<Field>& fields) {
  addRecordFields(
      file.checked(viewAtlas(file.bytes, file.target)).container,
      {{pagesTag, "page: path, width, height"},
       {spritesTag, "sprite: name, pivot, page, x, y, width, height, offset, image's size, border"},
       {sequencesTag, "sequence: name, first frame, frame count"},
       {spriteFramesTag, "frame: sprite"},
       {namesTag, "names"}},
      fields);
}

}  // namespace

const Inspector atlasInspector{isNativeFile, addAtlasFacts, addAtlasFields};

}  // namespace kiln::pipeline
