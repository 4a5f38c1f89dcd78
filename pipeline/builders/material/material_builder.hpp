#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType materialType;

}  // namespace kiln::pipeline
