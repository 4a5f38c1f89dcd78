// The built assets and their summaries come in, and a header for C++ or C goes out. header.cpp
// writes the paths. header_blocks.hpp merges the shaders' uniform blocks, block_fields.hpp lays
// each out with its padding, and block_struct.hpp writes it. cpp_names.hpp makes every name a legal
// one.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/header/cpp_names.hpp"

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

// Returns C++17 or C99 that gives a game the paths of its assets and the layouts of their uniform
// blocks. The order of the assets does not matter. Fails if two things would get one name.
std::string headerFor(std::vector<BuiltAsset> assets, HeaderLanguage language);

}  // namespace kiln::pipeline
