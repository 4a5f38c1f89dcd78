#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

AssetTypes builtInTypes();

}  // namespace kiln::pipeline
