#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "pipeline/base/system/parallel.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t leafSize = 4;

double squaredLength(Point vector) { return glm::dot(vector, vector); }

// `point` and `edge` both start at the edge's first end.
double squaredDistanceToEdge(Point point, Point edge) {
  const double along = glm::dot(point, edge);
  return squaredLength(along <= 0 ? point
                                  : point - edge * std::min(along / squaredLength(edge), 1.0));
}

struct Centre {
  glm::vec3 point;
  std::uint32_t triangle;
};

// Orders the centres so that each half of a node with room for `room` of them is compact.
void splitAtMedians(std::span<Centre> centres, std::size_t room) {
  while (room / 2 >= centres.size() && room > leafSize) room /= 2;
  if (room <= leafSize) return;
  glm::vec3 least = centres[0].point;
  glm::vec3 most = least;
  for (const Centre& centre : centres) {
    least = glm::min(least, centre.point);
    most = glm::max(most, centre.point);
  }
  const glm::vec3 sides = most - least;
  const int axis = sides.x > std::max(sides.y, sides.z) ? 0 : sides.y > sides.z ? 1 : 2;
  std::ranges::nth_element(centres, centres.begin() + static_cast<std::ptrdiff_t>(room / 2), {},
                           [axis](const Centre& it) { return it.point[axis]; });
  splitAtMedians(centres.first(room / 2), room / 2);
  splitAtMedians(centres.subspan(room / 2), room / 2);
}

}  // namespace

double squaredDistanceToTriangle(Point point, const Triangle& triangle) {
  const Point first = Point(triangle[1]) - Point(triangle[0]);
  const Point second = Point(triangle[2]) - Point(triangle[0]);
  point -= triangle[0];
  // These are the point's barycentric coordinates, times the squared length of the normal.
  const Point normal = glm::cross(first, second);
  const double whole = squaredLength(normal);
  const Point across = glm::cross(normal, point);
  const double v = glm::dot(across, second);
  const double w = -glm::dot(across, first);
  if (v > 0 && w > 0 && v + w < whole)
    return glm::dot(point, normal) * glm::dot(point, normal) / whole;
  double least = HUGE_VAL;
  if (w <= 0) least = squaredDistanceToEdge(point, first);
  if (v <= 0) least = std::min(least, squaredDistanceToEdge(point, second));
  if (v + w >= whole) least = std::min(least, squaredDistanceToEdge(point - first, second - first));
  return least;
}

TriangleBvh::TriangleBvh(std::span<const Vector3> positions, std::span<const std::uint32_t> indices)
    : positions_(positions),
      hasVertex_(positions.size()),
      firstLeaf_(std::bit_ceil((indices.size() / 3 + leafSize - 1) / leafSize)) {
  std::vector<Centre> centres(indices.size() / 3);
  for (std::uint32_t at = 0; at < indices.size(); ++at) {
    centres[at / 3] = {
        centres[at / 3].point + std::bit_cast<glm::vec3>(positions[indices[at]]) / 3.0F, at / 3};
    hasVertex_[indices[at]] = true;
  }
  splitAtMedians(centres, firstLeaf_ * leafSize);
  // A box with no triangles is infinitely far from everything.
  boxes_.assign(2 * firstLeaf_, {glm::vec3(HUGE_VALF), glm::vec3(-HUGE_VALF)});
  triangles_.reserve(centres.size());
  for (const Centre& centre : centres) {
    const std::uint32_t* corners = &indices[3 * std::size_t{centre.triangle}];
    Box& leaf = boxes_[firstLeaf_ + triangles_.size() / leafSize];
    triangles_.push_back({corners[0], corners[1], corners[2]});
    for (const glm::vec3& corner : triangleAt(triangles_.size() - 1))
      leaf = {glm::min(leaf.min, corner), glm::max(leaf.max, corner)};
  }
  for (std::size_t node = firstLeaf_ - 1; node > 0; --node) {
    const Box& left = boxes_[2 * node];
    const Box& right = boxes_[2 * node + 1];
    boxes_[node] = {glm::min(left.min, right.min), glm::max(left.max, right.max)};
  }
}

Triangle TriangleBvh::triangleAt(std::size_t place) const {
  const auto& [a, b, c] = triangles_[place];
  return std::bit_cast<Triangle>(std::array{positions_[a], positions_[b], positions_[c]});
}

// Keeps the largest of the distances from many points to a tree's surface, all squared. Most points
// are nearer than that, and any triangle which shows so ends their search. Each search starts at
// the triangle that ended the last, and works outwards.
class TriangleBvh::Search {
 public:
  Search(const TriangleBvh& tree, double farthest) : tree_(tree), farthest_(farthest) {}

  double farthest() const { return farthest_; }

  void add(Point point) {
    point_ = point;
    nearest_ = squaredDistanceToTriangle(point, tree_.triangleAt(last_));
    if (nearest_ <= farthest_) return;
    std::size_t node = tree_.firstLeaf_ + last_ / leafSize;
    // First only boxes that could hold a triangle which is near enough are opened.
    for (const bool needsExact : {false, true}) {
      needsExact_ = needsExact;
      if (searchIn(node, gapTo(node))) return;
      for (std::size_t up = node; up > 1; up /= 2) {
        if (searchIn(up ^ 1, gapTo(up ^ 1))) return;
      }
    }
    farthest_ = nearest_;
  }

 private:
  double gapTo(std::size_t node) const {
    const Box& box = tree_.boxes_[node];
    return squaredLength(glm::max(glm::max(Point(box.min) - point_, point_ - Point(box.max)), 0.0));
  }

  // Returns true once a triangle is near enough.
  bool searchIn(std::size_t node, double gap) {
    if (gap > (needsExact_ ? nearest_ : farthest_)) return false;
    if (node < tree_.firstLeaf_) {
      const std::array gaps{gapTo(2 * node), gapTo(2 * node + 1)};
      const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
      return searchIn(2 * node + nearer, gaps[nearer]) ||
             searchIn(2 * node + 1 - nearer, gaps[1 - nearer]);
    }
    const std::size_t first = (node - tree_.firstLeaf_) * leafSize;
    for (std::size_t at = first; at < std::min(first + leafSize, tree_.triangles_.size()); ++at) {
      const double distance =
          at == last_ ? nearest_ : squaredDistanceToTriangle(point_, tree_.triangleAt(at));
      if (distance >= nearest_) continue;
      nearest_ = distance;
      last_ = at;
      if (distance <= farthest_) return true;
    }
    return false;
  }

  const TriangleBvh& tree_;
  double farthest_;
  Point point_{0};
  double nearest_ = 0;
  std::size_t last_ = 0;
  bool needsExact_ = false;
};

// Neighbouring triangles share their corners and edges, so a small table of recent ones halves the
// work.
double TriangleBvh::farthestInRun(std::size_t begin, std::size_t end, const TriangleBvh& other,
                                  double known) const {
  Search search(other, known);
  std::vector<std::uint64_t> recent(1 << 12, UINT64_MAX);
  const auto isNew = [&](std::uint64_t from, std::uint64_t to) {
    const std::uint64_t key = std::min(from, to) << 32 | std::max(from, to);
    return std::exchange(recent[key * 0x9E3779B97F4A7C15 >> 52], key) != key;
  };
  for (std::size_t place = begin; place < end; ++place) {
    const auto& vertices = triangles_[place];
    const Triangle corners = triangleAt(place);
    search.add((Point(corners[0]) + Point(corners[1]) + Point(corners[2])) / 3.0);
    for (std::size_t at = 0; at < 3; ++at) {
      const std::size_t next = (at + 1) % 3;
      if (!other.hasVertex_[vertices[at]] && isNew(vertices[at], vertices[at]))
        search.add(corners[at]);
      if (isNew(vertices[at], vertices[next]))
        search.add((Point(corners[at]) + Point(corners[next])) / 2.0);
    }
  }
  return search.farthest();
}

// The result is the largest of exact distances, so it does not depend on how the work is shared
// out.
double TriangleBvh::farthestFrom(const TriangleBvh& other, double known,
                                 unsigned threadCount) const {
  constexpr std::size_t trianglesPerRun = 1 << 15;
  std::mutex mutex;
  double farthest = known * known;
  inParallel(triangles_.size(), trianglesPerRun, threadCount,
             [&](std::size_t begin, std::size_t end) {
               std::unique_lock lock(mutex);
               const double before = farthest;
               lock.unlock();
               const double own = farthestInRun(begin, end, other, before);
               lock.lock();
               farthest = std::max(farthest, own);
             });
  return std::sqrt(farthest);
}

}  // namespace kiln::pipeline
