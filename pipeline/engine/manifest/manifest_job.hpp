#pragma once

// The manifest is the user's code, so it is a job like any other: it runs in a worker, and not at
// all while what it read is unchanged.

#include "pipeline/engine/manifest/manifest.hpp"
#include "pipeline/engine/project.hpp"
#include "pipeline/engine/services.hpp"
#include "pipeline/engine/state/build_state.hpp"

namespace kiln::pipeline {

extern const AssetType manifestType;

struct ManifestResult {
  std::optional<Manifest> manifest;  // There is no manifest if its errors stop every asset.
  std::vector<std::string> roots;    // All of them, from the project's folder.
  std::vector<Diagnostic> diagnostics;
  std::vector<Lookup> lookups;
};

ManifestResult loadManifest(const Project& project, const std::string& temporaryFolder,
                            BuildState& state, const Services& services);

}  // namespace kiln::pipeline
