#pragma once

#include "cli/command.hpp"
#include "pipeline/engine/loaded_project.hpp"

namespace kiln::cli {

Parameter headerParameter(std::string& path);

// Writes the header of a project that has just been built without an error. An equal file is left
// alone, so that nothing is compiled again.
void writeHeader(const std::string& path, const LoadedProject& project);

}  // namespace kiln::cli
