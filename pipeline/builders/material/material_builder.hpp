// A material comes in, and a .kmat goes out. table_material.hpp reads one from Lua or JSON.
// model_materials.hpp takes one from a model, and material_fit.hpp fits it to an effect by the
// names in roles.hpp. Both fill a Material (material.hpp), whose uniform blocks block_writer.hpp
// lays out.
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType materialType;

}  // namespace kiln::pipeline
