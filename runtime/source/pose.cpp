#include "kiln/pose.hpp"

#include <algorithm>

#include "kiln/internal/posing.hpp"

namespace kiln {
namespace {

[[maybe_unused]] bool isLargeEnough(Pose pose, const ModelView& model) {
  return pose.transforms.size() >= model.nodeCount &&
         pose.morphWeights.size() >= model.morphWeightCount;
}

posing::Mix mixOf(const ModelView& model, Pose pose, Pose other, float weight,
                  std::span<const float> mask) {
  assert(isLargeEnough(pose, model) && isLargeEnough(other, model));
  assert(mask.empty() || mask.size() >= model.nodeCount);
  return {pose.transforms.data(), other.transforms.data(), model.nodeCount, weight,
          mask.empty() ? nullptr : mask.data()};
}

// Calls mix(number, weight) for each morph weight. Its factor in the mask is that of the first node
// which has it.
template <typename Mix>
void mixMorphWeights(const ModelView& model, float weight, std::span<const float> mask, Mix mix) {
  std::size_t next = 0;
  for (std::size_t node = 0; node < model.nodeCount && next < model.morphWeightCount; ++node) {
    const auto [first, count] = model.nodes.record<NodeRecord>(node).morphWeights;
    for (; next < std::size_t{first} + count; ++next)
      mix(next, mask.empty() ? weight : weight * mask[node]);
  }
}

}  // namespace

void makeRestPose(const ModelView& model, Pose pose) {
  assert(isLargeEnough(pose, model));
  if (model.nodeCount > 0)
    std::memcpy(pose.transforms.data(), model.restPose.data.data(), model.restPose.data.size());
  for (std::size_t number = 0; number < model.morphWeightCount; ++number)
    pose.morphWeights[number] = model.weights.record<MorphWeightRecord>(number).rest;
}

void blendPose(const ModelView& model, Pose pose, Pose other, float weight,
               std::span<const float> mask) {
  posing::fastest().blend(mixOf(model, pose, other, weight, mask));
  mixMorphWeights(model, weight, mask, [&](std::size_t number, float share) {
    float& own = pose.morphWeights[number];
    own = own * (1 - share) + other.morphWeights[number] * share;
  });
}

void addPose(const ModelView& model, Pose pose, Pose additive, float weight,
             std::span<const float> mask) {
  posing::fastest().add(mixOf(model, pose, additive, weight, mask));
  mixMorphWeights(model, weight, mask, [&](std::size_t number, float share) {
    pose.morphWeights[number] += additive.morphWeights[number] * share;
  });
}

void makeMask(const ModelView& model, std::size_t top, std::span<float> mask) {
  assert(mask.size() >= model.nodeCount);
  for (std::size_t node = 0; node < model.nodeCount; ++node) {
    const std::uint32_t parent = model.nodes.record<NodeRecord>(node).parent;
    mask[node] = node == top ? 1 : parent == noParent ? 0 : mask[parent];
  }
}

void makeNodeMatrices(const ModelView& model, Pose pose, std::span<Matrix> nodeMatrices) {
  assert(pose.transforms.size() >= model.nodeCount && nodeMatrices.size() >= model.nodeCount);
  posing::fastest().makeNodeMatrices(posing::recordsOf(model.order), pose.transforms.data(),
                                     nodeMatrices.data());
}

void makeSkinMatrices(const ModelView& model, std::size_t node,
                      std::span<const Matrix> nodeMatrices, std::span<Matrix> skinMatrices) {
  const auto [first, count] = model.nodes.record<NodeRecord>(node).joints;
  assert(nodeMatrices.size() >= model.nodeCount && skinMatrices.size() >= count);
  const std::size_t size = model.joints.recordSize;
  posing::fastest().makeSkinMatrices({model.joints.data.data() + first * size, count, size},
                                     nodeMatrices.data(), skinMatrices.data());
}

}  // namespace kiln
