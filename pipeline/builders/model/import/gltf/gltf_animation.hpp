#pragma once

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"

namespace kiln::pipeline {

// Adds the file's animations to a scene that has its nodes and their morph weights. `places` has
// each of the file's nodes' place in the scene.
void addGltfClips(GltfFile& file, std::span<const std::size_t> places, Scene& scene);

}  // namespace kiln::pipeline
