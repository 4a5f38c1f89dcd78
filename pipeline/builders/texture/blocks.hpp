#pragma once

#include "kiln/texture.hpp"

namespace kiln::pipeline {

// Four rows of four texels, with four bytes for each.
using Block = std::array<std::uint8_t, 64>;

// In BC1, a texel whose alpha is below `cutoff` becomes clear.
void compressBlock(const Block& block, TextureFormat format, int cutoff, std::uint8_t* out);

}  // namespace kiln::pipeline
