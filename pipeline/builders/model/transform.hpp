#pragma once

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

// Turns about an axis. A quarter turn about x, y or z is exact, so that it leaves no noise in
// zeros.
Transform rotationBy(double degrees, Point axis);

void transformMorphs(MeshMorphs& morphs, const Transform& transform);

// Moves the vertices, the morphs and the skeleton. Under a mirror the front faces stay in front.
// If a position leaves the range of a float, `locate` gives the place to blame.
void transformMesh(Mesh& mesh, const Transform& transform, const std::function<Location()>& locate);

}  // namespace kiln::pipeline
