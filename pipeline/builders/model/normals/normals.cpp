#include <algorithm>
#include <map>
#include <numeric>

#include "pipeline/builders/model/groups.hpp"
#include "pipeline/builders/model/normals/corner_values.hpp"
#include "pipeline/builders/model/normals/normals_and_tangents.hpp"

namespace kiln::pipeline {
namespace {

using Corners = std::span<const std::uint32_t>;  // Places in the list of indices.

// Calls visit(corners) for each set of corners whose vertices are equal in these attributes.
template <typename Visit>
void forEachMeeting(const Mesh& mesh, const std::vector<meshopt_Stream>& streams, Visit visit) {
  std::vector<unsigned> meetingOf(mesh.positions.size());
  const std::size_t count =
      meshopt_generateVertexRemapMulti(meetingOf.data(), mesh.indices.data(), mesh.indices.size(),
                                       meetingOf.size(), streams.data(), streams.size());
  std::vector<std::uint32_t> meetingOfCorner = mesh.indices;
  for (std::uint32_t& vertex : meetingOfCorner) vertex = meetingOf[vertex];
  const Groups corners(meetingOfCorner, count);
  for (std::size_t meeting = 0; meeting < count; ++meeting) visit(corners[meeting]);
}

// What a triangle adds to a vertex, weighted by the angle of its corner there.
struct Share {
  Point direction;
  double weight;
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
    const std::uint32_t group = mesh.smoothingGroups.empty()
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

}  // namespace kiln::pipeline
