// Cubes for lighting a surface with its surroundings, as in glTF's model of materials.
#pragma once

#include "pipeline/builders/texture/shape/cube.hpp"

namespace kiln::pipeline {

// The roughest level has at least eight texels on a side, unless the faces have under sixteen.
std::uint32_t prefilteredLevelCount(std::uint32_t side);

// Returns each level's faces. Level N is what a GGX surface reflects towards a viewer straight
// above it, at a roughness of N over the number of the last level.
std::vector<Faces> prefilteredByRoughness(const Faces& faces);

inline constexpr std::uint32_t irradianceSide = 32;

// Each texel is the mean of the light around its direction, weighted by the cosine. That is the
// irradiance over pi, and so a matt surface with that normal shows its colour times the texel.
Faces irradianceOf(const Faces& faces);

}  // namespace kiln::pipeline
