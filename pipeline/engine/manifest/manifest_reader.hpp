#pragma once

#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {

// An entry or a list that is wrong is reported and left out, so that the others still build. Wrong
// project-wide settings throw, since they would change every asset.
Manifest readManifest(std::string_view fileName, Context& context);

}  // namespace kiln::pipeline
