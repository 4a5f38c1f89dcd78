#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

// One file of a build.
struct BuiltAsset {
  const AssetType* type;
  Target target;
  std::string path;  // The built file's path below data/.
  Summary summary;
  Location origin;  // Where the asset was asked for.
  bool isMain;      // Its job is of its type's main kind, and not a page, say.
};

// Every header starts with this.
inline constexpr std::string_view headerMark = "// Written by kiln build --header.";

// C++17 that gives a game the paths of its assets and the layouts of their uniform blocks. The
// order of the assets does not matter. Fails if two things would get one name.
std::string headerFor(std::vector<BuiltAsset> assets);

}  // namespace kiln::pipeline
