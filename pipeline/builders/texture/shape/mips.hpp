#pragma once

#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

// The picture, and each half of it down to one texel.
std::vector<Picture> mipsOf(const Picture& picture, Filtering filtering);

// Gives each clear texel the colour of its surroundings in the next level, so that a GPU's filter
// mixes in nothing dark at an edge.
void bleedIntoClear(std::span<Picture> levels);
// Scales each level's alpha so that the same share of it reaches `cutoff` as of the source.
void keepCoverage(std::span<Picture> levels, const Picture& source, float cutoff);

// For texels that hold a direction as (1 + d) / 2.
Picture renormalized(Picture picture);
// Multiplies each colour by its alpha.
Picture premultiplied(Picture picture);

}  // namespace kiln::pipeline
