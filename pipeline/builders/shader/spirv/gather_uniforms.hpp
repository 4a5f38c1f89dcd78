#pragma once

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Moves the loose uniforms into a block with these members, which may be more than the shader's
// own. Each sampler in a struct becomes a variable, with a name such as "material.diffuse".
void gatherLooseUniforms(SpirvModule& module, std::span<const Member> members,
                         const PreprocessedShader& source);

}  // namespace kiln::pipeline
