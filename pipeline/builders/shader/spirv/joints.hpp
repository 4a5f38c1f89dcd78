#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// A mesh's joints are unsigned, and many shaders declare them as ivec4 or vec4. Such an input
// becomes a uvec4, which is converted where it is read.
void readJointsAsUnsigned(SpirvModule& module);

}  // namespace kiln::pipeline
