#pragma once

#include "cli/command.hpp"

namespace kiln::cli {

// Writes a file that the user has named, whole or not at all. It makes the folder, and keeps a link
// or a device as it is.
void writeOutputFile(const std::string& path, std::string_view bytes);

// Likewise, but an old file must be empty or have the mark that Kiln puts in such a one, so that a
// slip cannot cost a source. An equal one is left alone.
void writeMarkedFile(const std::string& path, std::string_view bytes, std::string_view mark,
                     std::string_view kind);

}  // namespace kiln::cli
