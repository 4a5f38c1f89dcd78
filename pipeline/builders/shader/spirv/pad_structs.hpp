#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Fills each gap in the structs inside uniform blocks with floats. HLSL packs a struct more tightly
// than std140 does, and has packoffset only for a block's own members.
void padStructsInBlocks(SpirvModule& module);

}  // namespace kiln::pipeline
