#pragma once

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Returns what a shader declares, with only the slots that its source gives. `module` is its
// translation, with no `in` or `out` blocks left. `looseUniforms` are the members of the block that
// holds its loose uniforms. Each declaration's location is only a line of the preprocessed code.
ShaderInterface reflect(const SpirvModule& module, const PreprocessedShader& shader,
                        std::span<const Member> looseUniforms);

// Gives each declaration its file and its line in the user's source.
void locateDeclarations(ShaderInterface& declared, const PreprocessedShader& shader);

}  // namespace kiln::pipeline
