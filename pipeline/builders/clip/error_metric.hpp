// A clip's error is the farthest that any point of a small ball around any node is from its true
// place, in the model's space. An angle alone would not do: a shoulder's error moves the hand much
// farther than a finger's does. docs/animation.md states the balls' sizes.
#pragma once

#include "pipeline/builders/clip/rig.hpp"
#include "pipeline/builders/clip/sampled_clip.hpp"

namespace kiln::pipeline {

// Returns the radius of each node's ball, in the node's own space.
std::vector<double> measuringRadii(const SampledClip& clip, const Rig& rig);

// Samples a built clip with the runtime at each frame, and returns its error.
double measureError(std::string_view file, const SampledClip& clip, const Rig& rig,
                    std::span<const double> radii);

// About how far the balls at and below a node go, in the model's space, for each unit of a change.
struct Leverage {
  double ofMoves;  // For its translation.
  double ofTurns;  // For its rotation in radians, or its scale.
};

std::vector<Leverage> leveragesAtRest(const Rig& rig);

// Returns the largest factor of a scale, without its sign.
inline double largestOf(const Vector3& scale) {
  return std::max({std::abs(scale[0]), std::abs(scale[1]), std::abs(scale[2])});
}

}  // namespace kiln::pipeline
