#pragma once

// Every triangle stays through these, with its winding and its values, and in its submesh.

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Joins vertices that are equal in every bit, and drops unused ones.
void weld(Mesh& mesh);

enum class TriangleOrder : std::uint8_t { AsItIs, ForCache, InStrips };

// Also puts the vertices in the order of their first use.
void reorder(Mesh& mesh, TriangleOrder order);

// Some triangles, numbered from their own first vertex, so that work on them need not cover the
// others.
struct LocalTriangles {
  explicit LocalTriangles(std::span<std::uint32_t> triangles);
  LocalTriangles(const LocalTriangles&) = delete;
  LocalTriangles& operator=(const LocalTriangles&) = delete;
  ~LocalTriangles();  // Numbers them back.

  std::span<std::uint32_t> indices;
  std::uint32_t firstVertex = 0;
  std::size_t vertexCount = 0;
};

}  // namespace kiln::pipeline
