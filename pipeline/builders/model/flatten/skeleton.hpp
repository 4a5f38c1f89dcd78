#pragma once

#include <map>

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Replaces each joint j of a vertex by numbers[j], and scales its weights to add up to 1. A vertex
// with no weight gets the joint that `fallback` returns.
void renumberJoints(Mesh& mesh, std::span<const std::uint16_t> numbers,
                    const std::function<std::uint16_t()>& fallback, const Location& where);

// Returns the transform that takes an instance's vertices to the model's space. `placements` has
// that of each node.
Transform placementOf(const Instance& instance, std::span<const Transform> placements);

// Gathers the skins of a model into one skeleton.
class SkeletonBuilder {
 public:
  SkeletonBuilder(std::span<const SceneNode> nodes, Location where)
      : nodes_(nodes), where_(std::move(where)) {}

  // For an instance whose vertices will be moved by `placement`. Those that no joint moves follow
  // its node.
  void bind(Mesh& mesh, const Instance& instance, const Transform& placement);
  // Gives the joined mesh its skeleton.
  void finish(Mesh& mesh);

 private:
  std::uint16_t jointFor(const Bone& bone);
  MeshJoint describe(const Bone& bone) const;
  void place(std::uint32_t joint, std::vector<MeshJoint>& skeleton);

  std::span<const SceneNode> nodes_;
  Location where_;
  std::vector<Bone> joints_;
  std::multimap<std::size_t, std::uint16_t> jointsOfNodes_;
  std::vector<std::uint32_t> places_;  // The number in the skeleton of each of joints_.
};

}  // namespace kiln::pipeline
