#pragma once

// The manifest's `settings.warnings`.

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const Warning cacheWarning;
extern const Warning noMatchWarning;
extern const Warning strayFilesWarning;

// Returns the warnings that the engine and these types can raise.
std::vector<const Warning*> allWarnings(AssetTypes types);

// Turns the manifest's table into "name=off", "name=warn" and "name=error" words.
Words readWarningPolicy(Value table, AssetTypes types);

// Checks one "NAME=ACTION" of the command line, and returns it as such a word.
std::string parseWarningRule(std::string_view written, AssetTypes types);

// Drops the warnings that are off, and makes each of the others a warning or an error. The last
// rule for a name holds. A loss with no rule becomes an error that says how to accept it.
void applyWarningPolicy(const Words& policy, std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
