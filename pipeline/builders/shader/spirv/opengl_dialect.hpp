#pragma once

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Gives the built-in variables of OpenGL's GLSL their forms in Vulkan's: gl_FragColor becomes an
// output, for example. It fails for what has no such form, such as the fixed pipeline's state.
void convertOpenGlBuiltIns(SpirvModule& module, const PreprocessedShader& source);

// A uniform's location is for glUniform, and Vulkan forbids one.
void removeUniformLocations(SpirvModule& module);

}  // namespace kiln::pipeline
