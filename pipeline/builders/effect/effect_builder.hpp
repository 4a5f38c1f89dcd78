#pragma once

#include <map>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType effectType;

// The vertex shader of each variant, by its name. The effect itself has the empty one.
using VertexShaders = std::map<std::string, Job>;
// From an effect's summary, which must not be empty.
VertexShaders vertexShadersIn(const Summary& summary);

}  // namespace kiln::pipeline
