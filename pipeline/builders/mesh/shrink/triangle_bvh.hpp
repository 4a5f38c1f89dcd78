#pragma once

#include "pipeline/builders/mesh/shrink/triangle_distance.hpp"

namespace kiln::pipeline {

// Triangles in a tree of boxes, for measuring how far two surfaces are apart. It refers to the
// positions, which must outlive it. There must be a triangle.
class TriangleBvh {
 public:
  TriangleBvh(std::span<const Vector3> positions, std::span<const std::uint32_t> indices);

  // Returns the farthest that a corner, the middle of an edge or the centre of a triangle is from
  // `other`, or `known` if that is more. Both trees must have the same positions.
  double farthestFrom(const TriangleBvh& other, double known, unsigned threadCount) const;

 private:
  struct Box {
    glm::vec3 min;
    glm::vec3 max;
  };
  class Search;

  Triangle triangleAt(std::size_t place) const;
  double farthestInRun(std::size_t begin, std::size_t end, const TriangleBvh& other,
                       double known) const;

  std::span<const Vector3> positions_;
  std::vector<std::array<std::uint32_t, 3>> triangles_;  // Neighbours in space are neighbours here.
  std::vector<bool> hasVertex_;
  // The root is 1, and the children of n are 2n and 2n + 1. The leaves start at firstLeaf_, and
  // share out the triangles in order.
  std::vector<Box> boxes_;
  std::size_t firstLeaf_;
};

}  // namespace kiln::pipeline
