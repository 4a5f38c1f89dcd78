#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// The passes of `spirv-opt -O`. Global variables keep their ids.
SpirvModule optimized(const SpirvModule& module);

// Puts every function's body in the place of its calls.
SpirvModule inlined(const SpirvModule& module);

// Gives each specialisation constant its default for good, and removes the branches that it rules
// out.
SpirvModule withConstantsFrozen(const SpirvModule& module);

// Removes the names of functions and variables, except those that a renderer or the other stage
// looks up.
void stripPrivateNames(SpirvModule& module);

}  // namespace kiln::pipeline
