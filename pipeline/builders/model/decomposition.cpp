#include "pipeline/builders/model/decomposition.hpp"

#include <algorithm>

namespace kiln::pipeline {
namespace {

constexpr std::pair<int, int> axisPairs[] = {{0, 1}, {0, 2}, {1, 2}};

// Multiplies `axes` by a rotation that makes its columns perpendicular, and returns the rotation.
// This is the one-sided Jacobi method for a singular value decomposition.
glm::dmat3 makePerpendicular(glm::dmat3& axes) {
  glm::dmat3 rotation(1);
  constexpr int sweeps = 12;  // A handful reach the precision of a double.
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [a, b] : axisPairs) {
      const double along = glm::dot(axes[a], axes[b]);
      if (along == 0) continue;
      const double angle =
          std::atan(2 * along / (glm::dot(axes[a], axes[a]) - glm::dot(axes[b], axes[b]))) / 2;
      glm::dmat3 step(1);
      step[a][a] = step[b][b] = std::cos(angle);
      step[a][b] = std::sin(angle);
      step[b][a] = -step[a][b];
      axes *= step;
      rotation *= step;
    }
  }
  return rotation;
}

// Returns a direction that is perpendicular to `first`, and as near to `wanted` as that allows.
Point directionAcross(Point first, Point wanted) {
  const Point rest = wanted - glm::dot(wanted, first) * first;
  if (glm::length(rest) > 1e-6 * glm::length(wanted)) return directionOf(rest);
  return directionOf(glm::cross(first, std::abs(first.x) < 0.5 ? Point(1, 0, 0) : Point(0, 1, 0)));
}

// The axes must be perpendicular. The shortest may have no direction, so the rotation comes from
// the other two, and a mirror becomes a negative scale of x.
LocalTransform transformOfAxes(const glm::dmat3& axes, Point translation) {
  Point scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  glm::dmat3 directions = axes;
  if (glm::determinant(axes) < 0) {
    scale.x = -scale.x;
    directions[0] = -axes[0];
  }
  std::array order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater(), [&](int axis) { return std::abs(scale[axis]); });
  const auto [longest, middle, shortest] = order;
  glm::dmat3 rotation(1);
  if (scale[longest] != 0) {
    rotation[longest] = directionOf(directions[longest]);
    rotation[middle] = directionAcross(rotation[longest], directions[middle]);
    rotation[shortest] = glm::cross(rotation[(shortest + 1) % 3], rotation[(shortest + 2) % 3]);
  }
  return {vectorOf(translation), vectorOf(glm::normalize(glm::quat_cast(rotation))),
          vectorOf(scale)};
}

}  // namespace

Transform transformOf(const LocalTransform& parts) {
  Transform matrix = glm::mat4_cast(glm::normalize(quaternionOf(parts.rotation)));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= double{parts.scale[axis]};
  matrix[3] = {pointOf(parts.translation), 1};
  return matrix;
}

// The axis of a rotation turns with the space, and is reversed by a mirror.
LocalTransform inOtherSpace(const LocalTransform& parts, const Transform& change) {
  const glm::dmat3 axes = glm::dmat3(change) / glm::length(change[0]);
  const glm::dmat3 swaps(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
  const Point axis = glm::determinant(axes) * (axes * pointOf(parts.rotation));
  return {vectorOf(glm::dmat3(change) * pointOf(parts.translation)),
          vectorOf(glm::dquat(parts.rotation[3], axis)), vectorOf(swaps * pointOf(parts.scale))};
}

double shearOf(const Transform& matrix) {
  double largest = 0;
  for (const auto& [a, b] : axisPairs)
    largest = std::max(largest, std::abs(glm::dot(directionOf(matrix[a]), directionOf(matrix[b]))));
  return largest;
}

LocalTransform withoutShear(const Transform& matrix) { return transformOfAxes(matrix, matrix[3]); }

std::vector<LocalTransform> decompose(const Transform& matrix) {
  // A matrix that was written with six digits has up to about a tenth of this shear.
  if (shearOf(matrix) <= 2e-5) return {withoutShear(matrix)};
  glm::dmat3 axes(matrix);
  const glm::dmat3 rotation = makePerpendicular(axes);
  return {transformOfAxes(axes, matrix[3]), transformOfAxes(glm::transpose(rotation), Point(0))};
}

}  // namespace kiln::pipeline
