#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"

#include <algorithm>

namespace kiln::pipeline {
namespace {

constexpr std::size_t leafSize = 8;

double distanceToEdge(Point point, Point from, Point to) {
  const Point edge = to - from;
  const double along = glm::dot(point - from, edge);
  if (along <= 0) return glm::distance(point, from);
  return glm::distance(point, from + edge * std::min(along / glm::dot(edge, edge), 1.0));
}

}  // namespace

double distanceToTriangle(Point point, const Triangle& triangle) {
  const Point a = triangle[0];
  const Point b = triangle[1];
  const Point c = triangle[2];
  const Point normal = glm::cross(b - a, c - a);
  const auto isWithin = [&](Point from, Point to) {
    return glm::dot(glm::cross(to - from, point - from), normal) > 0;
  };
  if (isWithin(a, b) && isWithin(b, c) && isWithin(c, a))
    return std::abs(glm::dot(point - a, directionOf(normal)));
  return std::min(
      {distanceToEdge(point, a, b), distanceToEdge(point, b, c), distanceToEdge(point, c, a)});
}

TriangleBvh::TriangleBvh(std::span<const Vector3> positions, std::span<const std::uint32_t> indices)
    : triangles_(indices.size() / 3), boxes_(4 * triangles_.size() / leafSize + 1) {
  for (std::size_t at = 0; at < indices.size(); ++at)
    triangles_[at / 3][at % 3] = pointOf(positions[indices[at]]);
  build(0, triangles_);
}

void TriangleBvh::build(std::size_t node, std::span<Triangle> triangles) {
  Box& box = boxes_[node] = {triangles[0][0], triangles[0][0]};
  for (const Triangle& triangle : triangles) {
    for (const glm::vec3& corner : triangle)
      box = {glm::min(box.min, corner), glm::max(box.max, corner)};
  }
  if (triangles.size() <= leafSize) return;
  const glm::vec3 sides = box.max - box.min;
  const int axis = sides.x > std::max(sides.y, sides.z) ? 0 : sides.y > sides.z ? 1 : 2;
  const std::size_t half = triangles.size() / 2;
  std::ranges::nth_element(
      triangles, triangles.begin() + std::ssize(triangles) / 2, {},
      [&](const Triangle& it) { return double{it[0][axis]} + it[1][axis] + it[2][axis]; });
  build(2 * node + 1, triangles.first(half));
  build(2 * node + 2, triangles.subspan(half));
}

struct TriangleBvh::Search {
  Point point;
  double nearEnough;  // Anything this near ends the search.
  const Triangle* nearest;
  double distance;
};

void TriangleBvh::search(std::size_t node, std::span<const Triangle> triangles,
                         Search& state) const {
  if (triangles.size() <= leafSize) {
    for (const Triangle& triangle : triangles) {
      const double distance = distanceToTriangle(state.point, triangle);
      if (distance < state.distance) state = {state.point, state.nearEnough, &triangle, distance};
    }
    return;
  }
  const auto gapTo = [&](const Box& box) {
    return glm::distance(state.point, glm::clamp(state.point, Point(box.min), Point(box.max)));
  };
  const std::array halves{triangles.first(triangles.size() / 2),
                          triangles.subspan(triangles.size() / 2)};
  const std::array gaps{gapTo(boxes_[2 * node + 1]), gapTo(boxes_[2 * node + 2])};
  for (const std::size_t child : {gaps[1] < gaps[0], gaps[1] >= gaps[0]}) {
    if (gaps[child] < state.distance && state.distance > state.nearEnough)
      search(2 * node + 1 + child, halves[child], state);
  }
}

double TriangleBvh::farthestFrom(const TriangleBvh& other) const {
  double farthest = 0;
  const Triangle* nearest = other.triangles_.data();  // The last point's is likely to serve again.
  for (const Triangle& triangle : triangles_) {
    const Point a = triangle[0];
    const Point b = triangle[1];
    const Point c = triangle[2];
    for (const Point point :
         {(a + b + c) / 3.0, a, (a + b) / 2.0, b, (b + c) / 2.0, c, (c + a) / 2.0}) {
      Search state{point, farthest, nearest, distanceToTriangle(point, *nearest)};
      if (state.distance > farthest) other.search(0, other.triangles_, state);
      nearest = state.nearest;
      farthest = std::max(farthest, state.distance);
    }
  }
  return farthest;
}

}  // namespace kiln::pipeline
