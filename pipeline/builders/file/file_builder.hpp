#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

// Files that are copied as they are.
extern const AssetType fileType;

}  // namespace kiln::pipeline
