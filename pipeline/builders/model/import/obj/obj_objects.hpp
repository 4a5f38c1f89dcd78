#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// What the statements `o` and `g` last said before some faces.
struct ObjNames {
  std::string_view object;
  std::string_view group;
};

// Adds a node and a geometry for each object of the file. Maya writes only groups, so those stand
// in if no object is named. `names` has an item for each range of the geometry.
void addObjects(Geometry whole, std::span<const ObjNames> names, Scene& scene,
                const Location& where);

}  // namespace kiln::pipeline
