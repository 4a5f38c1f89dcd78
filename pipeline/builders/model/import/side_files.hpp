#pragma once

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

// Looks where the path leads from its owner's folder. Exporters write paths of their own machines,
// so it then tries each shorter ending of the path from there, down to the file's name.
std::optional<SourceFile> findSideFile(const Source& owner, std::string_view written,
                                       bool readContents, const Location& where, Context& context);

// Returns what a message should add about a name that was not found. It is empty for one in UTF-8.
std::string_view encodingHint(std::string_view name);
// Likewise for a path that findSideFile did not find.
std::string_view sideFileHint(const Source& owner, std::string_view written);

}  // namespace kiln::pipeline
