#pragma once

#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

// The page that a rectangle is on, and its top left corner there.
struct Placement {
  std::uint32_t page = 0;
  std::uint32_t x = 0;
  std::uint32_t y = 0;
};

struct Packing {
  std::vector<Extent> pages;          // Each is only as large as it must be. There is at least one.
  std::vector<Placement> placements;  // They are in the order of the rectangles.
};

// Places rectangles on as little area as it can find, and turns none. No side of a rectangle may be
// longer than `pageSide`. One with no area gets the corner of the first page.
Packing packRectangles(std::span<const Extent> rectangles, std::uint32_t pageSide);

}  // namespace kiln::pipeline
