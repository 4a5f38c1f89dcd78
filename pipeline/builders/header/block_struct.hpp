// Each function returns a struct with the bytes of a block, and the assertions that prove it. The
// block's members must be in the order of their offsets.
#pragma once

#include "pipeline/builders/header/cpp_names.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

std::string cppStructFor(const Resource& block, const std::string& name);
// The template that those structs use.
extern const std::string_view paddedTemplate;

// It also defines the macros NAME_NAME and NAME_INITIAL. C has one scope for all those names.
std::string cStructFor(const Resource& block, const std::string& name, CppScope& scope);

}  // namespace kiln::pipeline
