#pragma once

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Adds the geometries of one of the file's meshes, and returns their numbers. Primitives that share
// their vertices are one geometry. One without a material gets the model's last.
std::vector<std::size_t> readGltfMesh(GltfFile& file, Value mesh, Scene& scene);

}  // namespace kiln::pipeline
