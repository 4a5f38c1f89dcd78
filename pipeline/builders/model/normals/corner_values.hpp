// What generating normals and generating tangents share. Both work out a value for each corner,
// which is a place in a mesh's indices.
#pragma once

#include <meshoptimizer.h>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

inline std::size_t cornerAfter(std::size_t corner, std::size_t steps) {
  return corner - corner % 3 + (corner + steps) % 3;
}

template <typename Item>
meshopt_Stream streamOf(const std::vector<Item>& values) {
  return {values.data(), sizeof(Item), sizeof(Item)};
}

template <typename Item>
bool isZero(const Item& direction) {
  return pointOf(direction) == Point(0);
}

// Gives each corner whose vertex has no value its own, from `wanted`.
template <typename Item>
void assignToCorners(Mesh& mesh, std::vector<Item>& values, const std::vector<Item>& wanted) {
  constexpr std::uint32_t kept = ~0U;
  std::vector<std::uint32_t> lastCopy(values.size());
  for (std::uint32_t vertex = 0; vertex < values.size(); ++vertex)
    lastCopy[vertex] = isZero(values[vertex]) ? vertex : kept;
  for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
    const std::uint32_t vertex = mesh.indices[corner];
    if (lastCopy[vertex] == kept) continue;
    if (isZero(values[vertex])) values[vertex] = wanted[corner];
    if (values[vertex] == wanted[corner]) continue;
    if (values[lastCopy[vertex]] != wanted[corner]) {
      lastCopy[vertex] = static_cast<std::uint32_t>(values.size());
      forEachVertexList(mesh, [&](auto& any) { any.push_back(any[vertex]); });
      values.back() = wanted[corner];
    }
    mesh.indices[corner] = lastCopy[vertex];
  }
}

// Returns the two edges that leave a corner.
inline std::pair<Point, Point> edgesAt(const Mesh& mesh, std::size_t corner) {
  const auto point = [&](std::size_t steps) {
    return pointOf(mesh.positions[mesh.indices[cornerAfter(corner, steps)]]);
  };
  return {point(1) - point(0), point(2) - point(0)};
}

}  // namespace kiln::pipeline
