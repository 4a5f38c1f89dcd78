#pragma once

#include "kiln/internal/atlas_format.hpp"
#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {

extern const Setting paddingSetting;

using BuiltSprites = std::map<std::string, SpriteRecord>;  // By their names.

template <typename Wire>
void fields(Wire& wire, SpriteRecord& it) {
  wire(it.name, it.pivot, it.place, it.left, it.top, it.width, it.height, it.border, it.zero);
}

// Reads the job's list and its images, and returns the sprites with their pages.
std::pair<BuiltSprites, std::vector<Bitmap>> layOutAtlas(const Job& job, PageLayout layout,
                                                         Context& context);

}  // namespace kiln::pipeline
