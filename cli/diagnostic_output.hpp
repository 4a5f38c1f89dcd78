#pragma once

#include <span>

#include "cli/command.hpp"

namespace kiln::cli {

// Each diagnostic once, however many targets it came up for. Unless `verbose`, many warnings of one
// kind fold into the first.
void printDiagnostics(std::span<const Diagnostic> diagnostics, std::string_view projectFolder,
                      bool verbose);

}  // namespace kiln::cli
