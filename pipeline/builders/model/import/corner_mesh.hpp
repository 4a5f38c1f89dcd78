// FBX and Collada list a mesh's control points once, and give each corner of each face a normal, a
// uv and a colour of its own. Their readers make a vertex for each corner, which welding joins
// again later. Skins and morphs speak of the control points.
#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Finds the vertices that were made from a control point.
class VerticesOfPoints {
 public:
  // Every number in `pointOfVertex` must be below `pointCount`.
  VerticesOfPoints(std::span<const std::uint32_t> pointOfVertex, std::size_t pointCount);

  // A point that the mesh does not have has no vertices.
  std::span<const std::uint32_t> operator[](std::size_t point) const;

 private:
  std::vector<std::uint32_t>
      starts_;  // Where each point's vertices start in vertices_, and then the end.
  std::vector<std::uint32_t> vertices_;
};

// Each of these takes as many numbers as its result has.

// Fails unless a float holds each number.
Vector3 positionOf(std::span<const double> numbers, const Location& where);
// Exporters write NaN for a value that they do not have. It comes out as zeros.
Vector3 directionOrZero(std::span<const double> numbers);
// The numbers count v from the image's bottom.
Vector2 uvOrZero(std::span<const double> numbers);

Vector4 tangentOf(const Vector3& tangent, const Vector3& bitangent, const Vector3& normal);

// Notes a face that has too few corners for a triangle.
void noteIfNoArea(std::size_t cornerCount, Scene& scene);

}  // namespace kiln::pipeline
