#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Rounds every value to what the returned layout can hold, and sets mesh.quantization. Positions
// get the fewest bits that stay within `maxError`, or with zero the usual number.
VertexLayout quantize(Mesh& mesh, const VertexLayout& layout, double maxError);

// The point of the folded octahedron for a direction, from -127 to 127 and not yet rounded.
std::array<double, 2> foldOctahedral(double x, double y, double z);

}  // namespace kiln::pipeline
