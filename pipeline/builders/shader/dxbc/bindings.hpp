#pragma once

#include <string_view>

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// Gives the resources the registers that the compiler chose. It drops those that cannot affect the
// result, and numbers the rest without them.
void takeBindingsFrom(std::string_view dxbc, ShaderInterface& shader);

}  // namespace kiln::pipeline
