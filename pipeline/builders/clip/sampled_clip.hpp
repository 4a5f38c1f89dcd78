#pragma once

#include "kiln/clip.hpp"
#include "pipeline/builders/model/decomposition.hpp"

namespace kiln::pipeline {

struct SampledNode {
  std::uint32_t parent;
  LocalTransform base;               // What the node is where the built clip has no track for it.
  std::vector<LocalTransform> keys;  // One for each frame, or none if the clip does not move it.

  const LocalTransform& at(std::size_t frame) const { return keys.empty() ? base : keys[frame]; }
};

struct SampledWeight {
  float base;
  std::vector<float> keys;

  float at(std::size_t frame) const { return keys.empty() ? base : keys[frame]; }
};

// A clip as a pose for each frame, at full precision.
struct SampledClip {
  float duration = 0;
  std::vector<float> times;        // One for each frame. Two that are equal make a jump.
  std::vector<SampledNode> nodes;  // All of the model's.
  std::vector<SampledWeight> weights;
  std::vector<RootMotion> motion;  // From time 0 to each frame, if it has been taken out.
  bool hasAddedFrames = false;
  bool isAdditive = false;  // It is stored as the difference from the bases.

  // Returns the transform from the node's space to the model's.
  Transform placementAt(std::uint32_t node, std::size_t frame) const {
    Transform placement(1);
    for (; node != noParent; node = nodes[node].parent)
      placement = transformOf(nodes[node].at(frame)) * placement;
    return placement;
  }
};

}  // namespace kiln::pipeline
