#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Makes push constants a uniform block, for a target that has none. Each member keeps its offset
// where std140 allows that.
void movePushConstantsToBlock(SpirvModule& module, Resource& constants);

}  // namespace kiln::pipeline
