#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "pipeline/base/system/parallel.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t leafSize = TriangleLanes::count;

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

inline Triangle TriangleBvh::triangleAt(std::size_t place) const {
  const auto cornerAt = [&](std::size_t at) {
    const Vector3& position = positions_[triangles_[place][at]];
    return glm::vec3(position[0], position[1], position[2]);
  };
  return {cornerAt(0), cornerAt(1), cornerAt(2)};
}

// Keeps the largest of the distances from many points to a tree's surface, all squared. Most points
// are nearer than that, and any point of the surface which shows so ends their search. So a search
// first guesses, from the leaf that ended the last one outwards, and measures only if that fails.
class TriangleBvh::Search {
 public:
  Search(const TriangleBvh& tree, double farthest)
      : tree_(tree), farthest_(farthest), lastLeaf_(tree.firstLeaf_) {}

  double farthest() const { return farthest_; }

  void add(Point point) {
    if (squaredLength(point - onSurface_) > farthest_) search(point);
  }

 private:
  struct LoadedLeaf {
    std::size_t node = 0;
    TriangleLanes lanes;
  };

  void search(Point point) {
    point_ = point;
    rounded_ = point;
    const std::size_t start = lastLeaf_;
    if (guessInLeaf(start)) return;
    for (std::size_t up = start; up > 1; up /= 2) {
      if (guessIn(up ^ 1)) return;
    }
    nearest_ = HUGE_VAL;
    measureIn(1);
    farthest_ = std::max(farthest_, nearest_);
  }

  template <typename Vector>
  auto gapTo(std::size_t node, Vector point) const {
    const Box& box = tree_.boxes_[node];
    const Vector gap =
        glm::max(glm::max(Vector(box.min) - point, point - Vector(box.max)), Vector(0));
    return glm::dot(gap, gap);
  }

  // The last triangle fills the places of a leaf that has too few.
  std::size_t placeIn(std::size_t leaf, std::size_t lane) const {
    return std::min((leaf - tree_.firstLeaf_) * leafSize + lane, tree_.triangles_.size() - 1);
  }

  // Each of these two returns true if it has found a point of the surface that is near enough.
  bool guessInLeaf(std::size_t node) {
    LoadedLeaf& leaf = loaded_[node % loaded_.size()];
    if (std::exchange(leaf.node, node) != node) {
      std::array<Triangle, leafSize> triangles;
      for (std::size_t lane = 0; lane < leafSize; ++lane)
        triangles[lane] = tree_.triangleAt(placeIn(node, lane));
      leaf.lanes.load(triangles);
    }
    const auto [lane, v, w] = leaf.lanes.guessNearest(rounded_);
    const auto [a, b, c] = tree_.triangleAt(placeIn(node, lane));
    const double along =
        std::min(1.0, std::max<double>(0, v));  // Unlike std::clamp, this makes NaN 0.
    const double across = std::min(1 - along, std::max<double>(0, w));
    onSurface_ = Point(a) + along * (Point(b) - Point(a)) + across * (Point(c) - Point(a));
    lastLeaf_ = node;
    return squaredLength(point_ - onSurface_) <= farthest_;
  }

  bool guessIn(std::size_t node) {
    if (gapTo(node, rounded_) > farthest_ / 4) return false;
    return node < tree_.firstLeaf_ ? guessIn(2 * node) || guessIn(2 * node + 1) : guessInLeaf(node);
  }

  void measureIn(std::size_t node) {
    for (std::size_t lane = 0; node >= tree_.firstLeaf_ && lane < leafSize; ++lane) {
      const double distance =
          squaredDistanceToTriangle(point_, tree_.triangleAt(placeIn(node, lane)));
      if (distance < nearest_) std::tie(nearest_, lastLeaf_) = std::pair(distance, node);
    }
    if (node >= tree_.firstLeaf_) return;
    const std::array gaps{gapTo(2 * node, point_), gapTo(2 * node + 1, point_)};
    for (const bool isSecond : {gaps[1] < gaps[0], gaps[1] >= gaps[0]}) {
      if (gaps[isSecond] < nearest_ && nearest_ > farthest_) measureIn(2 * node + isSecond);
    }
  }

  const TriangleBvh& tree_;
  double farthest_;
  std::size_t lastLeaf_;
  Point point_{0};
  glm::vec3 rounded_{0};
  Point onSurface_{HUGE_VAL};
  double nearest_ = 0;
  std::vector<LoadedLeaf> loaded_{256};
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
