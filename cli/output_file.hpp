#pragma once

#include "cli/command.hpp"

namespace kiln::cli {

// Writes a file that the user has named, whole or not at all. It makes the folder, and keeps a link
// or a device as it is.
void writeOutputFile(const std::string& path, std::string_view bytes);

}  // namespace kiln::cli
