#pragma once

#include "pipeline/builders/shader/generate/target_limits.hpp"

namespace kiln::pipeline {

// For shader model 5. It sets the names that the code ends up with.
std::string toHlsl(PortableShader& shader);

}  // namespace kiln::pipeline
