#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Adds a level of detail for each share of the triangles, with its measured error. They use the
// vertices that the mesh has. One that would be no simpler than the last is left out.
void addLevels(Mesh& mesh, std::span<const double> shares);

// Measures the errors of the levels that the mesh already has.
void measureLevels(Mesh& mesh);

}  // namespace kiln::pipeline
