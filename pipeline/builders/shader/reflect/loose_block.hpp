#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// Returns the block of an effect's loose uniforms: the vertex stage's members, and then the others
// of the fragment stage. There is none if neither stage reads a loose uniform.
std::optional<Resource> looseBlockOf(const ShaderInterface& vertex,
                                     const ShaderInterface& fragment);

}  // namespace kiln::pipeline
