#include "pipeline/builders/model/flatten/skeleton.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

// One bind pose comes out a little differently for each shape that has it.
bool isNearlyEqual(const Transform& a, const Transform& b) {
  for (int column = 0; column < 4; ++column) {
    if (!(glm::distance(a[column], b[column]) <= 1e-5 * glm::length(a[column]))) return false;
  }
  return true;
}

}  // namespace

// A skin's vertices may be stored in any space, such as centimetres or quantized steps, and only
// its inverse bind matrices say which. Where the joints stand as they were bound, every joint leads
// from that space to the model's in the same way. In another pose the highest joint is only a
// guide, which is followed if the vertices would otherwise have the wrong size.
Transform placementOf(const Instance& instance, std::span<const Transform> placements) {
  const Transform byNode = placements[instance.placingNode()] * instance.offset;
  if (instance.skin.empty()) return byNode;
  const auto through = [&](const Bone& bone) { return placements[bone.node] * bone.inverseBind; };
  const Transform bySkin = through(std::ranges::min(instance.skin, {}, &Bone::node));
  const auto agrees = [&](const Bone& bone) { return isNearlyEqual(bySkin, through(bone)); };
  const double volumeRatio = glm::determinant(bySkin) / glm::determinant(byNode);
  // A pose may squash a joint a little, and the nearest two units, feet and metres, differ by far
  // more.
  constexpr double mostSquash = 2;
  const bool hasWrongSize =
      instance.isPlacedBySkin && (volumeRatio < 1 / mostSquash || volumeRatio > mostSquash);
  const bool followsSkin = hasWrongSize || std::ranges::all_of(instance.skin, agrees);
  // Only the node says which side of a triangle is its front, so the skin may not add a mirror.
  const bool keepsFronts = volumeRatio > 0;
  return followsSkin && keepsFronts && !isNearlyEqual(byNode, bySkin) ? bySkin : byNode;
}

std::uint16_t SkeletonBuilder::jointFor(const Bone& bone) {
  for (auto [it, end] = jointsOfNodes_.equal_range(bone.node); it != end; ++it) {
    if (isNearlyEqual(joints_[it->second].inverseBind, bone.inverseBind)) return it->second;
  }
  if (joints_.size() == maxJoints)
    fail(where_, fmt::format("the model has more joints than the limit of {}", maxJoints));
  joints_.push_back(bone);
  return jointsOfNodes_.emplace(bone.node, static_cast<std::uint16_t>(joints_.size() - 1))->second;
}

void SkeletonBuilder::bind(Mesh& mesh, const Instance& instance, const Transform& placement) {
  const Transform toShape =
      glm::determinant(placement) == 0 ? Transform(1) : glm::inverse(placement);
  std::vector<std::uint16_t> numbers;
  numbers.reserve(instance.skin.size());
  for (const Bone& bone : instance.skin)
    numbers.push_back(jointFor({bone.node, bone.inverseBind * toShape}));
  const Bone own{instance.placingNode(), instance.offset * toShape};
  renumberJoints(
      mesh, numbers, [&] { return jointFor(own); }, where_);
}

void renumberJoints(Mesh& mesh, std::span<const std::uint16_t> numbers,
                    const std::function<std::uint16_t()>& fallback, const Location& where) {
  if (numbers.empty()) mesh.weights.clear();
  mesh.joints.resize(mesh.positions.size());
  mesh.weights.resize(mesh.positions.size());
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    JointNumbers& joints = mesh.joints[vertex];
    Vector4& weights = mesh.weights[vertex];
    const double sum = double{weights[0]} + weights[1] + weights[2] + weights[3];
    if (sum == 0) {
      joints = {fallback()};
      weights = {1};
      continue;
    }
    for (std::size_t at = 0; at < joints.size(); ++at) {
      if (joints[at] >= numbers.size())
        fail(where, fmt::format("a vertex has the joint {}, and its skin has only {}", joints[at],
                                numbers.size()));
      joints[at] = numbers[joints[at]];
      if (std::abs(sum - 1) > 1e-6) weights[at] = static_cast<float>(weights[at] / sum);
    }
  }
}

// Its `parent` is a place in joints_.
MeshJoint SkeletonBuilder::describe(const Bone& bone) const {
  MeshJoint made{nodes_[bone.node].name, noParent, matrixOf(bone.inverseBind)};
  Transform rest(1);
  for (std::size_t node = bone.node; node != 0 && made.parent == noParent;) {
    rest = nodes_[node].local * rest;
    node = nodes_[node].parent;
    if (jointsOfNodes_.contains(node)) made.parent = jointsOfNodes_.lower_bound(node)->second;
  }
  made.rest = matrixOf(rest);
  for (const Matrix& matrix : {made.rest, made.inverseBind}) {
    if (!std::ranges::all_of(matrix, [](float number) { return std::isfinite(number); }))
      fail(where_, fmt::format("a matrix of the joint '{}' is not finite", made.name));
  }
  return made;
}

// Appends a joint to the skeleton, after those of its ancestors that are not there yet. It loops,
// since a chain may be too long for recursion.
void SkeletonBuilder::place(std::uint32_t joint, std::vector<MeshJoint>& skeleton) {
  std::vector<std::pair<std::uint32_t, MeshJoint>> chain;
  for (; joint != noParent && places_[joint] == noParent; joint = chain.back().second.parent)
    chain.emplace_back(joint, describe(joints_[joint]));
  for (; !chain.empty(); chain.pop_back()) {
    auto& [number, made] = chain.back();
    if (made.parent != noParent) made.parent = places_[made.parent];
    places_[number] = static_cast<std::uint32_t>(skeleton.size());
    skeleton.push_back(std::move(made));
  }
}

void SkeletonBuilder::finish(Mesh& mesh) {
  places_.assign(joints_.size(), noParent);
  for (std::uint32_t joint = 0; joint < joints_.size(); ++joint) place(joint, mesh.skeleton);
  for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
    for (std::size_t at = 0; at < 4; ++at) {
      std::uint16_t& joint = mesh.joints[vertex][at];
      joint = mesh.weights[vertex][at] > 0 ? static_cast<std::uint16_t>(places_[joint]) : 0;
    }
  }
}

}  // namespace kiln::pipeline
