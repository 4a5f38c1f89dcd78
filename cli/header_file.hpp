#pragma once

#include "cli/command.hpp"
#include "pipeline/engine/build.hpp"

namespace kiln::cli {

// Of a project that has just been built without an error. An equal file is left alone, so that
// nothing is compiled again.
void writeHeader(const std::string& path, const Project& project, const Services& services);

}  // namespace kiln::cli
