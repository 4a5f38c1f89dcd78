#pragma once

#include "kiln/internal/atlas_format.hpp"
#include "pipeline/builders/atlas/image_list.hpp"
#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {

inline constexpr std::size_t maxSprites = 1'000'000;

struct CutSprite {
  std::string name;
  SpriteRecord record;  // Its name and its place are still to be set.
  // What trimming has left. Its clear texels are black, so that sprites which look equal are equal.
  Bitmap bitmap;
};

// Returns the image's own bytes, with four channels. Any thread may call it.
Bitmap decodeSpriteImage(SourceFile file);

// Returns the image as one sprite, or the cells of its grid.
std::vector<CutSprite> cutSprites(const Bitmap& image, const ListedImage& listed);

}  // namespace kiln::pipeline
