#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

// Those that the folders give to kiln_add_builder, in the order of their names.
AssetTypes builtInTypes();

}  // namespace kiln::pipeline
