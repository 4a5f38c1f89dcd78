#pragma once

#include "cli/command.hpp"

namespace kiln::cli {

// Scripts that complete commands, flags and their values. zsh takes the first after bashcompinit.
std::string bashCompletion(const std::vector<Command>& commands);
std::string fishCompletion(const std::vector<Command>& commands);

}  // namespace kiln::cli
