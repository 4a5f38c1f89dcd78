#pragma once

#include "kiln/page.hpp"
#include "kiln/texture.hpp"
#include "preview/canvas.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

// One image of a texture.
struct Tile {
  const TextureView* texture = nullptr;  // It is null for a gap.
  int image = 0;
  std::vector<PageRectangle> outlines;
};

// Lays the tiles out in rows of so many. Each shows one mip at the size of the whole, unfiltered,
// over a chequerboard.
Canvas drawSheet(std::span<const Tile> tiles, std::size_t columns, const Viewpoint& viewpoint,
                 Size size, int smoothness);

// Returns how many columns make so many tiles about square.
std::size_t columnsFor(std::size_t tileCount);

// Returns such words as "64 x 64, bc1 sRGB, mip 0 of 0 to 6, all channels".
std::string describeLevel(const TextureView& texture, std::string_view images,
                          const Viewpoint& viewpoint);

}  // namespace kiln::preview
