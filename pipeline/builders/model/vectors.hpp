#pragma once

// Between the arrays of a Mesh and glm's types. Sums are in doubles, since a model may lie far from
// the origin.

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

using Point = glm::dvec3;
using Transform = glm::dmat4;

template <std::size_t Size>
Point pointOf(const std::array<float, Size>& vector) {
  return {vector[0], vector[1], vector[2]};
}

inline Vector3 vectorOf(Point point) { return std::bit_cast<Vector3>(glm::vec3(point)); }
inline Transform transformOf(const Matrix& matrix) { return glm::make_mat4(matrix.data()); }
inline Matrix matrixOf(const Transform& transform) {
  return std::bit_cast<Matrix>(glm::mat4(transform));
}

// Normalises a vector, and gives zeros for one that has no direction.
inline Point directionOf(Point point) {
  const double length = glm::length(point);
  return length > 0 && std::isfinite(length) ? point / length : Point(0);
}

// Returns the angle in radians.
inline double angleBetween(Point a, Point b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

}  // namespace kiln::pipeline
