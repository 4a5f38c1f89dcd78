#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

// Returns the types that the folders give to kiln_add_builder, in the order of their names.
AssetTypes builtInTypes();
// By its exact name; null if there is none. This also finds the types that no manifest can list,
// whose names start with a dot.
const AssetType* builtInTypeNamed(std::string_view name);

}  // namespace kiln::pipeline
