#pragma once

#include "pipeline/builders/shader/preprocessor.hpp"

namespace kiln::pipeline {

// Has glslang parse and link the code. Errors point at the user's own files.
void checkShader(const PreprocessedShader& shader, Context& context);

}  // namespace kiln::pipeline
