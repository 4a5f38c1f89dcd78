#pragma once

#include "pipeline/engine/build.hpp"

namespace kiln::pipeline {

// Removes the files that Kiln made for the project's chosen targets, or for all if none is chosen.
// Its own folder goes too, unless another target still has files. It does not run the manifest.
BuildReport clean(const Project& project, const Services& services);

}  // namespace kiln::pipeline
