#pragma once

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// What a shader declares, with only the slots that its source gives. `module` is its translation,
// with no `in` or `out` blocks left. A place has no path yet, and a line of the preprocessed code.
// `looseUniforms` are the members of the block that those have been gathered into.
ShaderInterface reflect(const SpirvModule& module, const PreprocessedShader& shader,
                        std::span<const Member> looseUniforms);

// Turns those places into the user's own.
void locateDeclarations(ShaderInterface& declared, const PreprocessedShader& shader);

}  // namespace kiln::pipeline
