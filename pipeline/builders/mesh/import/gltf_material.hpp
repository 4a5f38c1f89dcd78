#pragma once

#include "pipeline/builders/material/model_material.hpp"
#include "pipeline/builders/mesh/import/gltf_file.hpp"

namespace kiln::pipeline {

// An absent one is glTF's default.
ModelMaterial readGltfMaterial(GltfFile& file, Value material);

}  // namespace kiln::pipeline
