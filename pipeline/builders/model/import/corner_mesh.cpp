#include "pipeline/builders/model/import/corner_mesh.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace kiln::pipeline {
namespace {

bool fitFloats(std::span<const double> numbers) {
  return std::ranges::all_of(
      numbers, [](double it) { return std::abs(it) <= std::numeric_limits<float>::max(); });
}

}  // namespace

VerticesOfPoints::VerticesOfPoints(std::span<const std::uint32_t> pointOfVertex,
                                   std::size_t pointCount)
    : starts_(pointCount + 1), vertices_(pointOfVertex.size()) {
  for (const std::uint32_t point : pointOfVertex) ++starts_[point];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (auto vertex = static_cast<std::uint32_t>(pointOfVertex.size()); vertex-- > 0;)
    vertices_[--starts_[pointOfVertex[vertex]]] = vertex;
}

std::span<const std::uint32_t> VerticesOfPoints::operator[](std::size_t point) const {
  if (point >= starts_.size() - 1) return {};
  return std::span(vertices_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
}

Vector3 positionOf(std::span<const double> numbers, const Location& where) {
  if (!fitFloats(numbers.first(3)))
    fail(where,
         fmt::format("the position ({}, {}, {}) is not finite as a float", numbers[0], numbers[1],
                     numbers[2]),
         "mend the model or its exporter");
  return vectorOf({numbers[0], numbers[1], numbers[2]});
}

Vector3 directionOrZero(std::span<const double> numbers) {
  return fitFloats(numbers.first(3)) ? vectorOf({numbers[0], numbers[1], numbers[2]}) : Vector3();
}

Vector2 uvOrZero(std::span<const double> numbers) {
  if (!fitFloats(numbers.first(2))) return {};
  return {static_cast<float>(numbers[0]), 1 - static_cast<float>(numbers[1])};
}

Vector4 tangentOf(const Vector3& tangent, const Vector3& bitangent, const Vector3& normal) {
  const double along = glm::dot(glm::cross(pointOf(normal), pointOf(tangent)), pointOf(bitangent));
  return {tangent[0], tangent[1], tangent[2], along < 0 ? -1.0F : 1.0F};
}

void noteIfNoArea(std::size_t cornerCount, Scene& scene) {
  if (cornerCount == 1 || cornerCount == 2)
    scene.leftOut.emplace(cornerCount == 2 ? "lines" : "points");
}

}  // namespace kiln::pipeline
