#pragma once

#include "pipeline/builders/shader/generate/target_limits.hpp"

namespace kiln::pipeline {

// Compiles a shader's HLSL with the compiler that its settings choose, which becomes a dependency
// like any other file. Messages point at the user's source.
std::string toDxbc(std::string_view hlsl, PortableShader& shader, const Settings& settings,
                   Context& context);

}  // namespace kiln::pipeline
