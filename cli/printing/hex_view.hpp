#pragma once

#include "cli/command.hpp"
#include "pipeline/builders/inspection.hpp"

namespace kiln::cli {

// Every byte of the file, with each field on its own line and its meaning beside it.
std::string hexView(Bytes file, std::vector<Field> fields, bool colored);

}  // namespace kiln::cli
