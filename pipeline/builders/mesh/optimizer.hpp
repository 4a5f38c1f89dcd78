#pragma once

#include "pipeline/builders/mesh/mesh.hpp"

namespace kiln::pipeline {

// Welds vertices that are equal in every bit, drops unused ones, and orders triangles and vertices
// for the GPU's caches. Every triangle stays, with its winding and its values.
void optimize(Mesh& mesh);

}  // namespace kiln::pipeline
