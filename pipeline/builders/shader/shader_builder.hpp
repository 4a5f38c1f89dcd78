#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType shaderType;

// Added after the source's own extension, which often tells the stages apart.
inline constexpr std::string_view nativeShaderExtension = ".kshader";

}  // namespace kiln::pipeline
