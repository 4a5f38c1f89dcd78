#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// HLSL has no asinh, acosh or atanh, so they become logarithms.
void expandInverseHyperbolics(SpirvModule& module);

}  // namespace kiln::pipeline
