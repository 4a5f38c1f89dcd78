#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Puts the numbers of a vector, or a matrix's column after column, in their places in a block.
void writeNumbers(const Member& member, std::size_t offset, std::span<const double> numbers,
                  std::string& block);

// Fails unless the value has the member's shape and type. Adds the parts of a struct that it leaves
// out to `unset`.
void writeValue(const Member& member, Value value, std::string& block,
                std::vector<std::string>& unset);

}  // namespace kiln::pipeline
