#pragma once

#include "pipeline/builders/shader/generate/target_limits.hpp"

namespace kiln::pipeline {

// Makes the changes to a portable shader that give it other resources on this target, which must
// come before the slots are chosen.
void adaptResources(PortableShader& shader, Context& context);

// Writes a shader's slots into its SPIR-V, and turns that into what its target takes.
std::string codeFor(PortableShader& shader, bool keepsNames);

}  // namespace kiln::pipeline
