#pragma once

// Every triangle stays through these, with its winding and its values, and in its submesh.

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Joins vertices that are equal in every bit, and drops unused ones.
void weld(Mesh& mesh);

enum class TriangleOrder : std::uint8_t { AsItIs, ForCache, InStrips };

// Also puts the vertices in the order of their first use.
void reorder(Mesh& mesh, TriangleOrder order);

}  // namespace kiln::pipeline
