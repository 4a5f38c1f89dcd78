#pragma once

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

using Triangle = std::array<glm::vec3, 3>;

double distanceToTriangle(Point point, const Triangle& triangle);

// Triangles in a tree of boxes, for finding how far a point is from them.
class TriangleBvh {
 public:
  TriangleBvh(std::span<const Vector3> positions, std::span<const std::uint32_t> indices);

  // The farthest that a corner, the middle of an edge or the centre of a triangle is from `other`.
  double farthestFrom(const TriangleBvh& other) const;

 private:
  struct Box {
    glm::vec3 min;
    glm::vec3 max;
  };

  // A node has half of its parent's triangles, and its children are 2n + 1 and 2n + 2.
  void build(std::size_t node, std::span<Triangle> triangles);
  struct Search;
  void search(std::size_t node, std::span<const Triangle> triangles, Search& state) const;

  std::vector<Triangle> triangles_;
  std::vector<Box> boxes_;
};

}  // namespace kiln::pipeline
