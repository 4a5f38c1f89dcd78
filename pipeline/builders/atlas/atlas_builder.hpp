// A Lua list of images comes in, and a .katlas with its pages goes out, by the jobs that
// pages/paged_asset.hpp describes. Data meets this folder's files in this order:
//
//   image_list.hpp     reads the list, and finds its files and their names
//   cutting.hpp        decodes a file, cuts it by its grid, and trims each sprite
//   atlas_layout.hpp   stores equal sprites once, and packs them, each in a cell (cell.hpp)
//   sequences.hpp      finds the numbered frames
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType atlasType;

}  // namespace kiln::pipeline
