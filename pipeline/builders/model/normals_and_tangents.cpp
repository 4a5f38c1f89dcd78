#include "pipeline/builders/model/normals_and_tangents.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <meshoptimizer.h>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

using Corners = std::span<const std::uint32_t>;  // Places in the list of indices.

std::size_t cornerAfter(std::size_t corner, std::size_t steps) {
  return corner - corner % 3 + (corner + steps) % 3;
}

template <typename Item>
meshopt_Stream streamOf(const std::vector<Item>& values) {
  return {values.data(), sizeof(Item), sizeof(Item)};
}

// Calls visit(corners) for each set of corners whose vertices are equal in these attributes.
template <typename Visit>
void forEachMeeting(const Mesh& mesh, const std::vector<meshopt_Stream>& streams, Visit visit) {
  std::vector<unsigned> meetingOf(mesh.positions.size());
  std::vector<std::uint32_t> ends(
      1 + meshopt_generateVertexRemapMulti(meetingOf.data(), mesh.indices.data(),
                                           mesh.indices.size(), meetingOf.size(), streams.data(),
                                           streams.size()));
  for (const std::uint32_t vertex : mesh.indices) ++ends[meetingOf[vertex] + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::uint32_t> corners(mesh.indices.size());
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner)
    corners[ends[meetingOf[mesh.indices[corner]]]++] = corner;
  std::uint32_t start = 0;
  for (const std::uint32_t end : ends) {
    visit(Corners(corners).subspan(start, end - start));
    start = end;
  }
}

template <typename Item>
bool isZero(const Item& direction) {
  return pointOf(direction) == Point(0);
}

// Gives each corner whose vertex has no value its own, from `wanted`.
template <typename Item>
void assignToCorners(Mesh& mesh, std::vector<Item>& values, const std::vector<Item>& wanted) {
  constexpr std::uint32_t kept = ~0U;
  std::vector<std::uint32_t> lastCopy(values.size());
  for (std::uint32_t vertex = 0; vertex < values.size(); ++vertex)
    lastCopy[vertex] = isZero(values[vertex]) ? vertex : kept;
  for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
    const std::uint32_t vertex = mesh.indices[corner];
    if (lastCopy[vertex] == kept) continue;
    if (isZero(values[vertex])) values[vertex] = wanted[corner];
    if (values[vertex] == wanted[corner]) continue;
    if (values[lastCopy[vertex]] != wanted[corner]) {
      lastCopy[vertex] = static_cast<std::uint32_t>(values.size());
      forEachAttribute(mesh, [&](Semantic, auto& any) { any.push_back(any[vertex]); });
      if (auto& groups = mesh.smoothingGroups; !groups.empty()) groups.push_back(groups[vertex]);
      values.back() = wanted[corner];
    }
    mesh.indices[corner] = lastCopy[vertex];
  }
}

// A corner's two edges.
std::pair<Point, Point> edgesAt(const Mesh& mesh, std::size_t corner) {
  const auto point = [&](std::size_t steps) {
    return pointOf(mesh.positions[mesh.indices[cornerAfter(corner, steps)]]);
  };
  return {point(1) - point(0), point(2) - point(0)};
}

// What a triangle adds to a vertex, weighted by the angle of its corner there.
struct Share {
  Point direction;
  double weight;
  float sign = 1;
};

Point sumWithin(std::span<const Share> shares, Point direction, double leastCosine) {
  Point sum(0);
  for (const Share& share : shares) {
    if (glm::dot(share.direction, direction) >= leastCosine) sum += share.weight * share.direction;
  }
  return directionOf(sum);
}

// At a crease each face is compared with all others there. So where very many meet, as at the tip
// of a cone, those within about two degrees of each other are made one.
std::vector<Share> thinned(const std::vector<Share>& shares) {
  if (shares.size() <= 1024) return shares;
  std::map<Vector3, Point> sums;
  for (const Share& share : shares)
    sums.try_emplace(vectorOf(glm::round(32.0 * share.direction)), 0).first->second +=
        share.weight * share.direction;
  std::vector<Share> fewer;
  fewer.reserve(sums.size());
  for (const auto& [cell, sum] : sums) fewer.push_back({directionOf(sum), glm::length(sum)});
  return fewer;
}

Share tangentAt(const Mesh& mesh, std::size_t corner) {
  if (mesh.uvs.empty()) return {};
  const auto uvAt = [&](std::size_t steps) {
    const Vector2& uv = mesh.uvs[mesh.indices[cornerAfter(corner, steps)]];
    return glm::dvec2(uv[0], -uv[1]);  // With v running up.
  };
  const Point normal = directionOf(pointOf(mesh.normals[mesh.indices[corner]]));
  const auto flattened = [&](Point point) { return point - glm::dot(point, normal) * normal; };
  const auto [first, second] = edgesAt(mesh, corner);
  const glm::dvec2 a = uvAt(1) - uvAt(0);
  const glm::dvec2 b = uvAt(2) - uvAt(0);
  const double area = a.x * b.y - a.y * b.x;
  const Point right = flattened(area * (b.y * first - a.y * second));
  const Point up = area * (a.x * second - b.x * first);
  return {directionOf(right), angleBetween(flattened(first), flattened(second)),
          glm::dot(glm::cross(normal, right), up) < 0 ? -1.0F : 1.0F};
}

Point anyAcross(Point normal) {
  const Point across =
      directionOf(glm::cross(std::abs(normal.y) < 0.9 ? Point(0, 1, 0) : Point(0, 0, -1), normal));
  return across == Point(0) ? Point(1, 0, 0) : across;
}

}  // namespace

void completeNormals(Mesh& mesh, double creaseAngle) {
  mesh.normals.resize(mesh.positions.size());
  if (std::ranges::none_of(mesh.normals, isZero<Vector3>)) return;
  const double crease = glm::radians(creaseAngle) + 1e-6;
  const double leastCosine = creaseAngle < 180 ? std::cos(crease) : -2;
  const double halfCosine = std::cos(crease / 2);
  std::vector<Vector3> points = mesh.positions;
  for (Vector3& point : points) point = vectorOf(pointOf(point) + 0.0);  // -0 meets 0.

  std::vector<Vector3> wanted(mesh.indices.size());
  std::vector<Share> shares;
  std::vector streams{streamOf(points)};
  if (!mesh.smoothingGroups.empty()) streams.push_back(streamOf(mesh.smoothingGroups));
  forEachMeeting(mesh, streams, [&](Corners corners) {
    const std::uint32_t group = mesh.smoothingGroups.empty() || corners.empty()
                                    ? smoothByAngle
                                    : mesh.smoothingGroups[mesh.indices[corners[0]]];
    shares.clear();
    for (const std::uint32_t corner : corners) {
      const auto [first, second] = edgesAt(mesh, corner);
      shares.push_back({directionOf(glm::cross(first, second)), angleBetween(first, second)});
    }
    const Point mean = sumWithin(shares, Point(0), -2);
    const auto isNearMean = [&](const Share& it) {
      return glm::dot(it.direction, mean) >= halfCosine;
    };
    const bool isSmooth =
        group == smoothByAngle ? std::ranges::all_of(shares, isNearMean) : group != flatShaded;
    const std::vector<Share> others =
        isSmooth || group == flatShaded ? std::vector<Share>() : thinned(shares);
    for (std::size_t at = 0; at < corners.size(); ++at) {
      const Point own = shares[at].direction;
      Point normal = isSmooth || own == Point(0) ? mean : sumWithin(others, own, leastCosine);
      if (normal == Point(0)) normal = own == Point(0) ? Point(0, 1, 0) : own;
      wanted[corners[at]] = vectorOf(normal);
    }
  });
  assignToCorners(mesh, mesh.normals, wanted);
}

void completeTangents(Mesh& mesh) {
  mesh.tangents.resize(mesh.positions.size());
  if (std::ranges::none_of(mesh.tangents, isZero<Vector4>)) return;
  std::vector streams{streamOf(mesh.positions), streamOf(mesh.normals)};
  if (!mesh.uvs.empty()) streams.push_back(streamOf(mesh.uvs));

  std::vector<Vector4> wanted(mesh.indices.size());
  forEachMeeting(mesh, streams, [&](Corners corners) {
    std::array<Point, 2> sums{Point(0), Point(0)};  // A mirrored part of the image is kept apart.
    for (const std::uint32_t corner : corners) {
      const Share share = tangentAt(mesh, corner);
      sums[share.sign < 0] += share.weight * share.direction;
      wanted[corner][3] = share.sign;
    }
    for (const std::uint32_t corner : corners) {
      Point tangent = directionOf(sums[wanted[corner][3] < 0]);
      if (tangent == Point(0))
        tangent = anyAcross(directionOf(pointOf(mesh.normals[mesh.indices[corner]])));
      std::ranges::copy(vectorOf(tangent), wanted[corner].begin());
    }
  });
  assignToCorners(mesh, mesh.tangents, wanted);
}

}  // namespace kiln::pipeline
