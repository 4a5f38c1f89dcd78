#include "pipeline/builders/model/import/polygon.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxConcaveCorners = 20'000;
constexpr std::size_t maxCornersWithHoles = 5'000;

struct Corner {
  glm::dvec2 point;
  std::uint32_t vertex;
};

double turnOf(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// A corner may touch the ear's own, as where a cut joins a hole to the outline.
bool isEar(std::span<const Corner> corners, const Corner& a, const Corner& b, const Corner& c) {
  if (turnOf(a.point, b.point, c.point) <= 0) return false;
  return std::ranges::none_of(corners, [&](const Corner& other) {
    const glm::dvec2 p = other.point;
    return turnOf(c.point, a.point, p) >= 0 && turnOf(a.point, b.point, p) >= 0 &&
           turnOf(b.point, c.point, p) >= 0 && p != a.point && p != b.point && p != c.point;
  });
}

// The corners run counter-clockwise. A face that crosses itself may have no ear, and then any
// corner will do. Searching for an ear is slow then, so after a few such corners the rest are not
// tried.
void clipEars(std::vector<Corner> corners, std::span<std::uint32_t> triangles) {
  auto out = triangles.begin();
  std::size_t at = 1;
  int searchesLeft = 4;
  for (std::size_t misses = 0; corners.size() >= 3; at %= corners.size()) {
    const Corner& before = corners[(at + corners.size() - 1) % corners.size()];
    const Corner& after = corners[(at + 1) % corners.size()];
    const bool isFlat = turnOf(before.point, corners[at].point, after.point) == 0;
    if (misses >= 2 * corners.size()) --searchesLeft;
    if (searchesLeft <= 0 || misses >= (isFlat ? 1 : 2) * corners.size() ||
        isEar(corners, before, corners[at], after)) {
      for (const std::uint32_t vertex : {before.vertex, corners[at].vertex, after.vertex})
        *out++ = vertex;
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(at));
      misses = 0;
    } else {
      ++misses;
    }
    ++at;
  }
}

void requireFewCorners(std::size_t count, std::size_t limit, std::string_view face,
                       const Location& where) {
  if (count > limit)
    fail(where, fmt::format("{} has {} corners, and the limit is {}", face, count, limit),
         "export triangles");
}

// Drops one axis of a point, so that a face with this normal runs counter-clockwise.
glm::dvec2 projected(Point point, Point normal) {
  const Point sizes = glm::abs(normal);
  const int along = sizes.x > std::max(sizes.y, sizes.z) ? 0 : sizes.y > sizes.z ? 1 : 2;
  return {point[(along + 1) % 3],
          normal[along] < 0 ? -point[(along + 2) % 3] : point[(along + 2) % 3]};
}

using Ring = std::vector<Corner>;

// Whether the cut from `a` to `b` crosses an edge of the ring, or passes through one of its
// corners.
bool isCutBy(const Ring& ring, glm::dvec2 a, glm::dvec2 b) {
  for (std::size_t at = 0; at < ring.size(); ++at) {
    const glm::dvec2 p = ring[at].point;
    const glm::dvec2 q = ring[(at + 1) % ring.size()].point;
    if (turnOf(a, b, p) == 0 && glm::dot(p - a, p - b) < 0) return true;
    if (turnOf(a, b, p) * turnOf(a, b, q) < 0 && turnOf(p, q, a) * turnOf(p, q, b) < 0) return true;
  }
  return false;
}

// Whether a cut from the ring's corner towards `point` starts inside the face.
bool opensTowards(const Ring& ring, std::size_t at, glm::dvec2 point) {
  const glm::dvec2 before = ring[(at + ring.size() - 1) % ring.size()].point;
  const glm::dvec2 after = ring[(at + 1) % ring.size()].point;
  const bool isLeftOfIn = turnOf(before, ring[at].point, point) > 0;
  const bool isLeftOfOut = turnOf(ring[at].point, after, point) > 0;
  return turnOf(before, ring[at].point, after) >= 0 ? isLeftOfIn && isLeftOfOut
                                                    : isLeftOfIn || isLeftOfOut;
}

// The hole starts at its rightmost corner, and no hole that is left reaches further right. So that
// corner can see one of the outline's to its right.
void cutToHole(Ring& outline, Ring hole) {
  const glm::dvec2 start = hole.front().point;
  std::vector<std::pair<double, std::size_t>> byDistance;
  for (std::size_t at = 0; at < outline.size(); ++at) {
    const glm::dvec2 point = outline[at].point;
    byDistance.emplace_back(point.x <= start.x ? HUGE_VAL : glm::distance(point, start), at);
  }
  std::ranges::sort(byDistance);
  const auto seen = std::ranges::find_if(byDistance, [&](const auto& it) {
    return opensTowards(outline, it.second, start) &&
           !isCutBy(outline, start, outline[it.second].point);
  });
  const std::size_t at = (seen == byDistance.end() ? byDistance.front() : *seen).second;
  hole.push_back(hole.front());
  hole.push_back(outline[at]);
  outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(at) + 1, hole.begin(), hole.end());
}

Point normalOfRing(std::span<const std::uint32_t> ring, std::span<const Vector3> positions) {
  Point normal(0);
  const auto pointAt = [&](std::size_t at) {
    return pointOf(positions[ring[at]]) - pointOf(positions[ring[0]]);
  };
  for (std::size_t at = 2; at < ring.size(); ++at)
    normal += glm::cross(pointAt(at - 1), pointAt(at));
  return normal;
}

}  // namespace

void appendFan(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& indices) {
  for (std::size_t at = 2; at < corners.size(); ++at) {
    for (const std::uint32_t corner : {corners[0], corners[at - 1], corners[at]})
      indices.push_back(corner);
  }
}

void appendStrip(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& indices) {
  for (std::size_t at = 0; at + 2 < corners.size(); ++at)
    indices.insert(indices.end(),
                   {corners[at], corners[at + 1 + at % 2], corners[at + 2 - at % 2]});
}

void fitFanToFace(std::span<std::uint32_t> fan, std::span<const Vector3> positions,
                  const Location& where) {
  const auto pointAt = [&](std::size_t at) {
    return pointOf(positions[fan[at]]) - pointOf(positions[fan[0]]);
  };
  Point normal(0);
  for (std::size_t at = 0; at < fan.size(); at += 3)
    normal += glm::cross(pointAt(at + 1), pointAt(at + 2));
  bool fits = true;
  for (std::size_t at = 0; at < fan.size(); at += 3)
    fits &= glm::dot(glm::cross(pointAt(at + 1), pointAt(at + 2)), normal) >= 0;
  if (fits) return;
  requireFewCorners(fan.size() / 3 + 2, maxConcaveCorners, "a concave face", where);
  std::vector<Corner> corners;
  for (std::size_t at = 0; at < fan.size(); at += at < 2 ? 1 : 3)
    corners.push_back({projected(pointAt(at), normal), fan[at]});
  clipEars(std::move(corners), fan);
}

void appendFace(std::span<const std::uint32_t> corners, Mesh& mesh, const Location& where) {
  const std::size_t first = mesh.indices.size();
  appendFan(corners, mesh.indices);
  if (corners.size() > 3)
    fitFanToFace(std::span(mesh.indices).subspan(first), mesh.positions, where);
}

std::vector<std::uint32_t> outlineWithHoles(std::span<const std::uint32_t> outline,
                                            std::span<const std::vector<std::uint32_t>> holes,
                                            std::span<const Vector3> positions,
                                            const Location& where) {
  if (outline.size() < 3) return {outline.begin(), outline.end()};
  const Point normal = normalOfRing(outline, positions);
  std::size_t cornerCount = 0;
  const auto ringOf = [&](std::span<const std::uint32_t> vertices) {
    requireFewCorners(cornerCount += vertices.size(), maxCornersWithHoles, "a face with holes",
                      where);
    Ring ring;
    for (const std::uint32_t vertex : vertices)
      ring.push_back(
          {projected(pointOf(positions[vertex]) - pointOf(positions[outline[0]]), normal), vertex});
    return ring;
  };
  Ring whole = ringOf(outline);
  std::vector<Ring> rings;
  for (const std::vector<std::uint32_t>& hole : holes) {
    if (hole.size() < 3) continue;
    Ring& ring = rings.emplace_back(ringOf(hole));
    if (glm::dot(normalOfRing(hole, positions), normal) > 0) std::ranges::reverse(ring);
    const auto rightmost =
        std::ranges::max_element(ring, {}, [](const Corner& it) { return it.point.x; });
    std::rotate(ring.begin(), rightmost, ring.end());
  }
  std::ranges::stable_sort(rings, std::greater(),
                           [](const Ring& ring) { return ring.front().point.x; });
  for (Ring& ring : rings) cutToHole(whole, std::move(ring));
  std::vector<std::uint32_t> vertices;
  std::ranges::transform(whole, std::back_inserter(vertices), &Corner::vertex);
  return vertices;
}

}  // namespace kiln::pipeline
