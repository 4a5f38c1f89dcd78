#pragma once

#include "pipeline/builders/shader/generate/target_limits.hpp"

namespace kiln::pipeline {

// For `opengl` and `gles`. It sets the names that the code ends up with.
std::string toGlsl(PortableShader& shader);

}  // namespace kiln::pipeline
