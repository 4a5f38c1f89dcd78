#pragma once

#include "cli/command.hpp"
#include "pipeline/base/text/json_type.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {

// What `kiln report` says of a project that has just been built: `assets` and `unused`, and for the
// page `thumbnails`. docs/looking.md gives the fields.
Json reportOn(const LastBuild& lastBuild, const Project& project, bool withThumbnails);

}  // namespace kiln::cli
