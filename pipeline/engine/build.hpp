#pragma once

#include "pipeline/engine/project.hpp"

namespace kiln::pipeline {

struct BuildReport {
  std::size_t built = 0;
  std::size_t upToDate = 0;
  std::size_t fromCache = 0;
  std::size_t failed = 0;
  std::size_t removed = 0;
  std::vector<std::string> builtFiles;  // Below the output folder.
  std::vector<Diagnostic> diagnostics;
};

// Builds every asset that can be built, and reports on all that cannot.
BuildReport build(const Project& project, AssetTypes types, Disk& disk);

}  // namespace kiln::pipeline
