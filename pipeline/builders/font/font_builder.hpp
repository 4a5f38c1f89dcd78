// A TrueType or OpenType file comes in, and a .kfont with its pages goes out, by the jobs that
// pages/paged_asset.hpp describes. Data meets this folder's files in this order:
//
//   character_set.hpp   finds the characters that the entry wants, in its ranges and its texts
//   face_choice.hpp     opens the face and the weight that it names, and its fallbacks (face.hpp)
//   font_layout.hpp     draws each glyph, as a bitmap or with distance_field.hpp, and packs them
//   kerning.hpp         asks HarfBuzz how each pair is kerned
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType fontType;

}  // namespace kiln::pipeline
