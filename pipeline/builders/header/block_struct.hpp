#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// A C++ struct with the bytes of a block, and the assertions that prove it. Its members must be in
// the order of their offsets.
std::string structFor(const Resource& block, const std::string& cppName);

// The template that those structs use.
extern const std::string_view paddedTemplate;

}  // namespace kiln::pipeline
