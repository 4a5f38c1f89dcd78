#pragma once

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// An absent one is glTF's default.
ModelMaterial readGltfMaterial(GltfFile& file, Value material);

}  // namespace kiln::pipeline
