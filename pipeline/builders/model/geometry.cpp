#include "pipeline/builders/model/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

// The sums that say whether triangles can be a solid's surface.
struct Enclosure {
  double volume = 0;  // Six times what they enclose, measured from their first corner.
  Point opening{0};   // The sum of their normals, weighted by area. A closed surface has none.
};

Enclosure enclosureOf(const Mesh& mesh) {
  const Point origin = pointOf(mesh.positions[mesh.indices[0]]);
  const auto corner = [&](std::size_t at) { return pointOf(mesh.positions[mesh.indices[at]]); };
  Enclosure sums;
  for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
    const Point normal = glm::cross(corner(at + 1) - corner(at), corner(at + 2) - corner(at));
    sums.volume += glm::dot(corner(at) - origin, normal);
    sums.opening += normal;
  }
  return sums;
}

std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  return bits ^ bits >> 29;
}

// A surface is closed when each edge is run along as often one way as the other. Adding up a hash
// that changes its sign with the direction tests that without a table of edges. Points are rounded
// to `cell`, since a computed seam seldom meets itself exactly.
bool isClosed(const Mesh& mesh, double cell) {
  const auto pointHash = [&, scale = 1 / cell](std::size_t at) {
    constexpr double wholeNumbersOnly = 0x1.8p52;  // Adding it rounds, and turns -0 into 0.
    std::uint64_t hash = 0;
    for (const float number : mesh.positions[mesh.indices[at]]) {
      hash = scramble(hash + std::bit_cast<std::uint64_t>(number * scale + wholeNumbersOnly));
    }
    return hash;
  };
  const auto edgeHash = [](std::uint64_t from, std::uint64_t to) {
    return scramble(from + 3 * to) - scramble(to + 3 * from);
  };
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
    const std::uint64_t a = pointHash(at);
    const std::uint64_t b = pointHash(at + 1);
    const std::uint64_t c = pointHash(at + 2);
    sum += edgeHash(a, b) + edgeHash(b, c) + edgeHash(c, a);
  }
  return sum == 0;
}

void widen(Bounds& bounds, const Vector3& position) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    bounds.min[axis] = std::min(bounds.min[axis], position[axis]);
    bounds.max[axis] = std::max(bounds.max[axis], position[axis]);
  }
}

}  // namespace

Bounds boundsOf(std::span<const Vector3> positions) {
  Bounds bounds{positions[0], positions[0]};
  for (const Vector3& position : positions) widen(bounds, position);
  return bounds;
}

Bounds boundsOf(std::span<const Vector3> positions, std::span<const std::uint32_t> indices) {
  Bounds bounds{positions[indices[0]], positions[indices[0]]};
  for (const std::uint32_t index : indices) widen(bounds, positions[index]);
  return bounds;
}

double longestSideOf(const Bounds& bounds) {
  const Point sides = pointOf(bounds.max) - pointOf(bounds.min);
  return std::max({sides.x, sides.y, sides.z});
}

void reverseWinding(std::span<std::uint32_t> indices) {
  for (std::size_t at = 0; at < indices.size(); at += 3)
    std::swap(indices[at + 1], indices[at + 2]);
}

bool isInsideOut(const Mesh& mesh) {
  const auto [volume, opening] = enclosureOf(mesh);
  if (volume >= 0) return false;
  const double size = longestSideOf(boundsOf(mesh.positions));
  // A sheet with a face on each side is closed too, but only rounding gives it a volume.
  const bool isSolid = -volume > size * size * size * 1e-6;
  return isSolid && glm::length(opening) < size * size * 1e-2 && isClosed(mesh, size * 1e-5);
}

}  // namespace kiln::pipeline
