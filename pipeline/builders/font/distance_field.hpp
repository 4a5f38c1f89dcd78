#pragma once

#include "pipeline/builders/font/face.hpp"

namespace kiln::pipeline {

// A glyph is drawn this many times as large as its distance field. The number is odd, so that a
// pixel lies at the centre of each texel.
inline constexpr int fieldOversampling = 5;

// Each texel is 0.5 plus its distance inside the glyph's edge, over twice `spread`, which is in
// texels. The field reaches as far outside the glyph as it is above 0.
GlyphImage distanceFieldOf(const GlyphImage& large, int spread);

}  // namespace kiln::pipeline
