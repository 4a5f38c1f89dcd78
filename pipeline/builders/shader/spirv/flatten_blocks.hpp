#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Replaces each `in` or `out` block with a variable for each member, named "Block.member". GLSL ES
// 300 has no such blocks, and all that follows has only one kind of varying to deal with.
void flattenInterfaceBlocks(SpirvModule& module);

}  // namespace kiln::pipeline
