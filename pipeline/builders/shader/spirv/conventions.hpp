// Edits that make an API meet the convention that a portable shader is written for.
#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// For Vulkan, whose clip space has y pointing down.
void negatePositionY(SpirvModule& module);

// Takes the position's depth from OpenGL's range, which is -1 to 1, to that from 0 to 1.
void halvePositionDepth(SpirvModule& module);

// These two are for a window whose y runs the other way than the shader expects.
void negateDerivativesInY(SpirvModule& module);
// Returns the block that gives the picture's height, or nothing if no y of gl_FragCoord is read.
std::optional<Resource> flipFragCoord(SpirvModule& module);

}  // namespace kiln::pipeline
