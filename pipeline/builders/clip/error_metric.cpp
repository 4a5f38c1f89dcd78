#include "pipeline/builders/clip/error_metric.hpp"

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr double usualRadius = 0.1;
// A ball grows with its node up to this scale. A larger scale is only a change of units.
constexpr double mostGrowth = 4;
// A ball is also at least this share of the way to the farthest vertex that its node moves, so that
// the far edge of a door does not tremble.
constexpr double shareOfReach = 1.0 / 8;

// `scale` takes a length from the node's space to the model's.
double radiusOf(const Rig::Joint& joint, double scale) {
  if (!(scale > 1e-30)) return usualRadius;
  return std::max(usualRadius * std::clamp(scale, 1.0, mostGrowth) / scale,
                  joint.reach * shareOfReach);
}

// Calls visit(frame, nodes, placements) for each frame. `nodes` are those that the clip moves, if
// only through a parent, and `placements` has the true transform of every node.
template <typename Visit>
void forEachTruePose(const SampledClip& clip, Visit visit) {
  std::vector<Transform> placements(clip.nodes.size());
  std::vector<bool> isMoved(clip.nodes.size());
  std::vector<std::uint32_t> moved;
  const auto place = [&](std::uint32_t number, std::size_t frame) {
    const SampledNode& node = clip.nodes[number];
    placements[number] = transformOf(node.at(frame));
    if (node.parent != noParent) placements[number] = placements[node.parent] * placements[number];
  };
  for (std::uint32_t number = 0; number < clip.nodes.size(); ++number) {
    const SampledNode& node = clip.nodes[number];
    isMoved[number] = !node.keys.empty() || (node.parent != noParent && isMoved[node.parent]);
    isMoved[number] ? moved.push_back(number) : place(number, 0);
  }
  for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
    for (const std::uint32_t number : moved) place(number, frame);
    visit(frame, moved, placements);
  }
}

// Returns the most that the matrix lengthens any vector: the root of the largest eigenvalue of its
// square, from the closed form for a symmetric 3 x 3 matrix.
double largestStretchOf(const glm::dmat3& matrix) {
  const glm::dmat3 square = glm::transpose(matrix) * matrix;
  const double mean = (square[0][0] + square[1][1] + square[2][2]) / 3;
  const glm::dmat3 rest = square - glm::dmat3(mean);
  const double spread = std::sqrt(
      (glm::dot(rest[0], rest[0]) + glm::dot(rest[1], rest[1]) + glm::dot(rest[2], rest[2])) / 6);
  if (!(spread > 0)) return std::sqrt(mean);
  const double cosine = std::clamp(glm::determinant(rest / spread) / 2, -1.0, 1.0);
  return std::sqrt(mean + 2 * spread * std::cos(std::acos(cosine) / 3));
}

// Plays a clip as a game would. An additive one is played on top of its bases.
class Player {
 public:
  Player(std::string_view file, const SampledClip& clip, const Rig& rig)
      : model_(rig.view()),
        view_(*viewClip(bytesOf(file), Target::OpenGl)),
        sampled_(model_.nodeCount),
        weights_(model_.morphWeightCount),
        matrices_(model_.nodeCount) {
    for (const SampledNode& node : clip.nodes) bases_.push_back(node.base);
  }

  std::span<const Matrix> matricesAt(float time) {
    sampleClip(model_, view_, time, {sampled_, weights_});
    if (view_.isAdditive) {
      std::vector<LocalTransform> sum = bases_;
      addPose(model_, {sum, weights_}, {sampled_, weights_}, 1);
      sampled_ = std::move(sum);
    }
    makeNodeMatrices(model_, {sampled_, weights_}, matrices_);
    return matrices_;
  }

 private:
  ModelView model_;
  ClipView view_;
  std::vector<LocalTransform> bases_;
  std::vector<LocalTransform> sampled_;
  std::vector<float> weights_;
  std::vector<Matrix> matrices_;
};

}  // namespace

std::vector<double> measuringRadii(const SampledClip& clip, const Rig& rig) {
  std::vector<double> scales(clip.nodes.size());
  forEachTruePose(clip, [&](std::size_t, const auto& nodes, const auto& placements) {
    for (const std::uint32_t node : nodes) {
      for (int axis = 0; axis < 3; ++axis)
        scales[node] = std::max(scales[node], glm::length(placements[node][axis]));
    }
  });
  std::vector<double> radii;
  for (const Rig::Joint& joint : rig.joints) radii.push_back(radiusOf(joint, scales[radii.size()]));
  return radii;
}

// The frame before a jump is sampled at the float before the jump's time.
double measureError(std::string_view file, const SampledClip& clip, const Rig& rig,
                    std::span<const double> radii) {
  Player player(file, clip, rig);
  double largest = 0;
  forEachTruePose(clip, [&](std::size_t frame, const auto& nodes, const auto& placements) {
    const float time = clip.times[frame];
    const bool isBeforeJump = frame + 1 < clip.times.size() && clip.times[frame + 1] == time;
    const std::span matrices = player.matricesAt(isBeforeJump ? std::nextafter(time, 0.0F) : time);
    for (const std::uint32_t node : nodes) {
      const Transform difference = transformOf(matrices[node]) - placements[node];
      const double error = glm::length(difference[3]) + radii[node] * largestStretchOf(difference);
      largest = std::isnan(error) ? HUGE_VAL : std::max(largest, error);
    }
  });
  return largest;
}

std::vector<Leverage> leveragesAtRest(const Rig& rig) {
  const ModelView model = rig.view();
  std::vector<Leverage> leverages;
  std::vector<double> scales;
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const kiln::Node node = model.node(number);
    const double above = node.parent == noParent ? 1 : scales[node.parent];
    // A node that is shrunk to nothing at rest may grow in a clip.
    scales.push_back(above * (largestOf(node.rest.scale) > 0 ? largestOf(node.rest.scale) : 1));
    leverages.push_back({above, scales.back() * radiusOf(rig.joints[number], scales.back())});
  }
  for (std::size_t number = model.nodeCount; number-- > 0;) {
    const kiln::Node node = model.node(number);
    if (node.parent == noParent) continue;
    const auto [ofMoves, ofTurns] = leverages[number];
    double& ofParent = leverages[node.parent].ofTurns;
    ofParent = std::max(ofParent, ofMoves * glm::length(pointOf(node.rest.translation)) + ofTurns);
  }
  return leverages;
}

}  // namespace kiln::pipeline
