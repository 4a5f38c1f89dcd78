#pragma once

#include "pipeline/builders/shader/generate/target_limits.hpp"

namespace kiln::pipeline {

// Writes a shader's slots into its SPIR-V, and turns that into what its target takes.
std::string codeFor(PortableShader& shader, bool keepsNames, Context& context);

}  // namespace kiln::pipeline
