// Chooses the bits of each track, from the root down.
//
// Each node is quantized against its parent as the game will have it, error and all. So a forearm
// takes back its upper arm's error, and errors hardly add up along a chain. A joint then needs only
// the precision for its own ball and for the bone to its child, and not for the tip of the limb.
#pragma once

#include "pipeline/builders/clip/sampled_clip.hpp"
#include "pipeline/builders/clip/track_quantizer.hpp"

namespace kiln::pipeline {

struct PackedClip {
  std::vector<RotationTrack> rotations;
  std::vector<ScalarTrack> scalars;  // Of translations and scales.
  std::vector<ScalarTrack> weights;
};

// `radii` are those of error_metric.hpp. The result's error is near `allowedError` or below it.
PackedClip compress(const SampledClip& clip, std::span<const double> radii, double allowedError);

}  // namespace kiln::pipeline
