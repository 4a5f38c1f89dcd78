#pragma once

#include "pipeline/builders/effect/effect_reader.hpp"

namespace kiln::pipeline {

// The paths by which the game opens an effect's two shaders.
struct ShaderPaths {
  std::string vertex;
  std::string fragment;
};

std::string encodeNativeEffect(const Effect& effect, const ShaderPaths& paths, Target target);
// Fails if the format cannot hold the effect.
std::string encodeClassicEffect(const Effect& effect, const ShaderPaths& paths);

}  // namespace kiln::pipeline
