#pragma once

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

// Where the path leads from its owner's folder, or else by its last name alone, since exporters
// write paths of their own machines.
std::optional<SourceFile> findSideFile(const Source& owner, std::string_view written,
                                       bool readContents, const Location& where, Context& context);

// Returns what a message should add about a name that was not found. It is empty for one in UTF-8.
std::string_view encodingHint(std::string_view name);

}  // namespace kiln::pipeline
