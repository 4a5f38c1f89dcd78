#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

std::string encodeNativeShader(const ShaderInterface& shader, Language language,
                               std::string_view code);

}  // namespace kiln::pipeline
