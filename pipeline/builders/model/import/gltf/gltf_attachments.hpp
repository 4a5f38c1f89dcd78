#pragma once

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"

namespace kiln::pipeline {

// Adds a node's camera, its light and its extras to the scene, in which it has this place.
void addGltfAttachments(GltfFile& file, Value node, std::size_t place, Scene& scene);

}  // namespace kiln::pipeline
