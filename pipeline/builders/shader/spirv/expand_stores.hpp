#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Direct3D cannot write to a vector, a matrix or a struct's array at a place that is computed. So
// `v[i] = x` becomes `v[0] = i == 0 ? x : v[0]`, and the same for each other place.
void expandComputedStores(SpirvModule& module);

}  // namespace kiln::pipeline
