#pragma once

#include "cli/command.hpp"

namespace kiln::cli {

// kiln(1), in roff.
std::string manualPage(const std::vector<Command>& commands);

}  // namespace kiln::cli
