#pragma once

#include "kiln/texture.hpp"
#include "preview/canvas.hpp"

namespace kiln::preview {

// One texel, decoded as a GPU does it. Half floats are in linear light, so they get a screen's
// curve.
Color texelAt(TextureFormat format, const TextureLevel& level, std::uint32_t x, std::uint32_t y);

}  // namespace kiln::preview
