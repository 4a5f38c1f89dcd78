// FBX itself defines only Lambert and Phong materials. Each program adds properties of its own for
// its physically based ones. This knows what those are called.
#pragma once

#include "pipeline/builders/model/import/fbx/fbx_document.hpp"

namespace kiln::pipeline {

// The texture that is connected to each ImageRole, or null.
using FbxTextures = std::array<const FbxObject*, imageRoleCount>;

// Returns the material's numbers, and sets `textures`. Of each image in the result, only the
// NumberSource is filled in.
ModelMaterial readFbxShading(const FbxDocument& document, const FbxObject& source,
                             FbxTextures& textures);

}  // namespace kiln::pipeline
