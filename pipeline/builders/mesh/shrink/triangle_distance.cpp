#include "pipeline/builders/mesh/shrink/triangle_distance.hpp"

namespace kiln::pipeline {
namespace {

// `point` and `edge` both start at the edge's first end.
double squaredDistanceToEdge(Point point, Point edge) {
  const double along = glm::dot(point, edge);
  return squaredLength(along <= 0 ? point
                                  : point - edge * std::min(along / squaredLength(edge), 1.0));
}

}  // namespace

double squaredDistanceToTriangle(Point point, const Triangle& triangle) {
  const Point first = Point(triangle[1]) - Point(triangle[0]);
  const Point second = Point(triangle[2]) - Point(triangle[0]);
  point -= triangle[0];
  const Point normal = glm::cross(first, second);
  // These are the point's barycentric coordinates, times the squared length of the normal.
  const double v = glm::dot(glm::cross(normal, point), second);
  const double w = glm::dot(glm::cross(point, normal), first);
  if (v > 0 && w > 0 && v + w < squaredLength(normal))
    return glm::dot(point, normal) * glm::dot(point, normal) / squaredLength(normal);
  return std::min({squaredDistanceToEdge(point, first), squaredDistanceToEdge(point, second),
                   squaredDistanceToEdge(point - first, second - first)});
}

}  // namespace kiln::pipeline
