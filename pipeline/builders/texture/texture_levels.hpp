#pragma once

#include "pipeline/builders/texture/texture_plan.hpp"

namespace kiln::pipeline {

// Makes each level of each image as the plan says, and returns the whole file and its error.
std::pair<std::string, float> writeTexture(const ImageSet& set, const TexturePlan& plan,
                                           const TextureOptions& options);

}  // namespace kiln::pipeline
