#pragma once

// Edits that make an API meet the conventions of portable shaders, which are Direct3D's.

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// For Vulkan, whose clip space has y pointing down.
void negatePositionY(SpirvModule& module);

// For OpenGL, whose window has y pointing up.
void negateDerivativesInY(SpirvModule& module);

}  // namespace kiln::pipeline
