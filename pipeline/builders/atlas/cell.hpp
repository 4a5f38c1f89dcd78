// A sprite lies in a cell, and the rest of the cell repeats the sprite's edges. Cells start and end
// where a block of the last mip does, so no block and no texel of any level has two sprites in it.
// A margin of half a texel of the last mip keeps a linear filter inside the cell.
#pragma once

#include "pipeline/builders/pages/paged_asset.hpp"

namespace kiln::pipeline {

struct CellRules {
  CellRules(PageLayout layout, std::uint32_t padding)
      : unit(layout.blockSide << (layout.levelCount - 1)),
        margin(std::max(padding, 1U << (layout.levelCount - 1) >> 1)) {}

  // Returns the size of a sprite's cell, in units. A sprite with no area needs no cell.
  Extent unitsFor(Extent sprite) const;
  // Returns a sprite's cell, in which each clear texel has the colour of the nearest that is not.
  // Otherwise a filter would mix black into the edges.
  Bitmap cellOf(Bitmap sprite) const;

  std::uint32_t unit;    // The place and the size of a cell are multiples of so many texels.
  std::uint32_t margin;  // The sprite starts so far into its cell.
};

}  // namespace kiln::pipeline
