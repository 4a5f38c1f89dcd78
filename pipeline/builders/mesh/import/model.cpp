#include "pipeline/builders/mesh/import/model.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace kiln::pipeline {

void Shape::endRange(std::size_t material) {
  const std::uint32_t first =
      mesh.ranges.empty() ? 0 : mesh.ranges.back().first + mesh.ranges.back().count;
  if (first == mesh.indices.size()) return;
  mesh.ranges.push_back({first, static_cast<std::uint32_t>(mesh.indices.size() - first)});
  materials.push_back(material);
}

void addInfluence(Mesh& mesh, std::size_t vertex, std::uint16_t joint, float weight, Model& model) {
  if (!(weight > 0) || !std::isfinite(weight)) return;
  mesh.joints.resize(mesh.positions.size());
  mesh.weights.resize(mesh.positions.size());
  const auto lightest = std::ranges::min_element(mesh.weights[vertex]);
  if (*lightest > 0) model.leftOut.emplace("a vertex's joints after its four heaviest");
  if (*lightest >= weight) return;
  *lightest = weight;
  mesh.joints[vertex][lightest - mesh.weights[vertex].begin()] = joint;
}

void requireWithinLimits(std::size_t vertexCount, std::size_t triangleCount,
                         const Location& where) {
  const auto check = [&](std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit)
      fail(where, fmt::format("the model has {} {}, and the limit is {}", count, things, limit),
           "split it into several files");
  };
  check(vertexCount, maxModelVertices, "vertices");
  check(triangleCount, maxModelTriangles, "triangles");
}

}  // namespace kiln::pipeline
