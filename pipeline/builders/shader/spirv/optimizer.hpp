#pragma once

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// The passes of `spirv-opt -O`. Global variables keep their ids.
SpirvModule optimized(const SpirvModule& module);

// Of functions and variables, but not of what a renderer or the other stage finds by name.
void stripPrivateNames(SpirvModule& module);

}  // namespace kiln::pipeline
