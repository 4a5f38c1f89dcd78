// A Lua mesh or a model comes in, and a .kmesh goes out. Data meets these files in this order:
//
//   ../model/            reads the source, and flattens a scene to one plain Mesh
//   mesh_of_model.hpp    in place of that, reads one of the meshes of a .kmodel
//   shape/               applies the settings that change the geometry, and chooses the attributes
//   mesh_materials.hpp   registers the materials, and effect_check.hpp the check against effects
//   shrink/              quantises, reorders, simplifies and compresses
//   format/              writes the file, and reads it back for `kiln inspect` and `kiln dump`
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType meshType;

// Returns the settings that the list `models` shares with `meshes`, and passes on to its meshes.
std::vector<const Setting*> settingsOfGeometry();

}  // namespace kiln::pipeline
