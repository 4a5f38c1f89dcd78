// Fonts and atlases keep their pictures on pages, which are ordinary textures, and give a game
// quads to draw with them.
#pragma once

#include "kiln/container.hpp"

namespace kiln {

struct Page {
  std::string_view path;  // A run-time path, for viewTexture. A NUL follows it.
  std::uint32_t width;
  std::uint32_t height;
};

// A rectangle in pixels, with x to the right and y down, and the part of a page that fills it.
struct TexturedQuad {
  float left = 0, top = 0, right = 0, bottom = 0;
  // The texture coordinates of the top left and the bottom right. On every target, v = 0 is the
  // page's first row.
  float u0 = 0, v0 = 0, u1 = 0, v1 = 0;
  std::uint32_t page = 0;
};

// Where a glyph or a sprite lies, in texels from the top left of its page.
struct PageRectangle {
  std::uint16_t page, x, y, width, height;
};

}  // namespace kiln
