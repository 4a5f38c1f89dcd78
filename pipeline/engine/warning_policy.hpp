#pragma once

// The manifest's `settings.warnings`.

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const Warning cacheWarning;
extern const Warning noMatchWarning;
extern const Warning strayFilesWarning;

// Those of the engine and of these types.
std::vector<const Warning*> allWarnings(AssetTypes types);

// As "name=off", "name=warn" and "name=error" words.
Words readWarningPolicy(Value table, AssetTypes types);

// Drops the warnings that are off, and makes errors of those that should be.
void applyWarningPolicy(const Words& policy, std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
