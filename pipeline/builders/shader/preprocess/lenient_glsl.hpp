#pragma once

// What drivers accept and glslang does not. Many shaders rely on these, so they are only warnings.

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"

namespace kiln::pipeline {

// Blanks each `;` that ends no declaration, as after a macro that brings its own.
void removeStraySemicolons(PreprocessedShader& shader, Context& context);

// Declarations of a texture function that core GLSL has dropped, such as texture2D, for the check
// alone. Empty for any other name.
std::string oldTextureFunction(std::string_view name, Stage stage);

// Macros that give those functions their later names. From version 140 to 410 glslang declares them
// but cannot translate them.
std::string oldTextureMacros();

}  // namespace kiln::pipeline
