#include "pipeline/builders/clip/root_motion.hpp"

#include <numbers>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {
namespace {

glm::dquat rotationIn(const Transform& matrix) {
  return quaternionOf(withoutShear(matrix).rotation);
}

// Returns how far the node gets from its start: over the ground, and as an angle.
std::pair<double, double> wanderingOf(const SampledClip& clip, std::uint32_t node) {
  const Transform start = clip.placementAt(node, 0);
  double travel = 0;
  double turn = 0;
  for (std::size_t frame = 1; frame < clip.times.size(); ++frame) {
    const Transform now = clip.placementAt(node, frame);
    travel = std::max(travel, std::hypot(now[3].x - start[3].x, now[3].z - start[3].z));
    turn = std::max(turn, 2 * std::abs((rotationIn(now) * glm::conjugate(rotationIn(start))).y));
  }
  return {travel, turn};
}

}  // namespace

std::uint32_t rootNodeOf(const SampledClip& clip, const Rig& rig, std::string_view name) {
  if (!name.empty()) {
    if (const auto found = rig.view().findNode(name)) return *found;
    const std::vector<std::string_view> names = rig.nodeNames();
    fail({}, fmt::format("the model has no node '{}', which root_node names", name),
         names.empty() ? "it has no nodes"
                       : fmt::format("did you mean '{}'?", nearestName(name, names)));
  }
  // Turning counts as well as travel. A hip that turns on the spot swings the nodes below it over
  // the ground, and one of those would otherwise be taken for the root.
  std::vector<bool> isLimb;
  for (std::uint32_t node = 0; node < clip.nodes.size(); ++node) {
    const std::uint32_t parent = clip.nodes[node].parent;
    isLimb.push_back(parent != noParent && (isLimb[parent] || rig.joints[parent].reach > 0));
    if (isLimb[node] || clip.nodes[node].keys.empty()) continue;
    if (const auto [travel, turn] = wanderingOf(clip, node); travel > 1e-3 || turn > 1e-2)
      return node;
  }
  return noParent;
}

void extractRootMotion(SampledClip& clip, std::uint32_t root, bool takesTurning) {
  clip.motion.resize(clip.times.size());
  if (root == noParent) return;
  SampledNode& node = clip.nodes[root];
  node.keys.resize(clip.times.size(), node.base);
  const Transform start = clip.placementAt(root, 0);
  double angle = 0;
  for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
    const Transform parent = clip.placementAt(node.parent, frame);
    const Transform now = parent * transformOf(node.keys[frame]);
    // The part of the turn since the start that is about y, counted on past a whole turn.
    const glm::dquat turned = rotationIn(now) * glm::conjugate(rotationIn(start));
    if (takesTurning)
      angle += std::remainder(2 * std::atan2(turned.y, turned.w) - angle, 2 * std::numbers::pi);
    const glm::dmat3 turning = glm::mat3_cast(glm::angleAxis(angle, Point(0, 1, 0)));
    const Point travel = Point(now[3]) - turning * Point(start[3]);
    clip.motion[frame] = {static_cast<float>(travel.x), static_cast<float>(travel.z),
                          static_cast<float>(angle)};
    if (glm::determinant(parent) == 0) continue;
    const Transform toParent = glm::inverse(parent);
    const glm::dquat undoing = rotationIn(toParent * Transform(glm::transpose(turning)) * parent);
    node.keys[frame].translation =
        vectorOf(Point(toParent * glm::dvec4(start[3].x, now[3].y, start[3].z, 1)));
    node.keys[frame].rotation = vectorOf(undoing * quaternionOf(node.keys[frame].rotation));
  }
}

}  // namespace kiln::pipeline
