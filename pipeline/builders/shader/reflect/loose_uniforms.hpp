// A loose uniform is one outside any block, such as `uniform mat4 model;`. Only OpenGL has those,
// so a portable shader's become the members of one block, which both stages of an effect share.
#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// Returns the variables of a shader's loose uniforms. Plain samplers are left out, and structs that
// hold samplers are included.
std::vector<SpirvId> looseVariablesOf(const SpirvModule& module);

// Returns them as the members of a std140 block, with their initial values and without any sampler.
std::vector<Member> looseUniformsOf(const SpirvModule& module);

}  // namespace kiln::pipeline
