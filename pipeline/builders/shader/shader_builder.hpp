// GLSL or HLSL comes in, and a .kshader goes out. Data meets the subfolders in this order:
//
//   preprocess/   expands includes and macros, and remembers where each line came from
//   compile/      turns the text into SPIR-V with glslang, and runs the steps that targets share
//   spirv/        has the passes that rewrite SPIR-V, before and after the reflection
//   reflect/      finds the inputs, outputs and resources, and gives them slots
//   generate/     writes the target's language, and checks the target's limits
//   dxbc/         compiles HLSL to Direct3D's byte code
//   format/       writes the file, and reads it back for `kiln inspect`
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType shaderType;

// Added after the source's own extension, which often tells the stages apart.
inline constexpr std::string_view nativeShaderExtension = ".kshader";

}  // namespace kiln::pipeline
