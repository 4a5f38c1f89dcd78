#include "pipeline/builders/model/import/polygon.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxConcaveCorners = 20'000;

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

// The corners run counter-clockwise. A face that crosses itself may have no ear, and then any will
// do.
void clipEars(std::vector<Corner> corners, std::span<std::uint32_t> triangles) {
  auto out = triangles.begin();
  std::size_t at = 1;
  for (std::size_t misses = 0; corners.size() >= 3; at %= corners.size()) {
    const Corner& before = corners[(at + corners.size() - 1) % corners.size()];
    const Corner& after = corners[(at + 1) % corners.size()];
    const bool isFlat = turnOf(before.point, corners[at].point, after.point) == 0;
    if (misses >= (isFlat ? 1 : 2) * corners.size() || isEar(corners, before, corners[at], after)) {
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
  if (const std::size_t count = fan.size() / 3 + 2; count > maxConcaveCorners)
    fail(
        where,
        fmt::format("a concave face has {} corners, and the limit is {}", count, maxConcaveCorners),
        "export triangles");

  const Point sizes = glm::abs(normal);
  const int along = sizes.x > std::max(sizes.y, sizes.z) ? 0 : sizes.y > sizes.z ? 1 : 2;
  std::vector<Corner> corners;
  for (std::size_t at = 0; at < fan.size(); at += at < 2 ? 1 : 3) {
    const Point point = pointAt(at);
    corners.push_back({{point[(along + 1) % 3],
                        normal[along] < 0 ? -point[(along + 2) % 3] : point[(along + 2) % 3]},
                       fan[at]});
  }
  clipEars(std::move(corners), fan);
}

}  // namespace kiln::pipeline
