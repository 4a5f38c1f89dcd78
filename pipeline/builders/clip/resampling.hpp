#pragma once

#include "pipeline/builders/clip/binding.hpp"
#include "pipeline/builders/clip/clip_settings.hpp"
#include "pipeline/builders/clip/sampled_clip.hpp"

namespace kiln::pipeline {

// Makes a frame for each key of any track, and two for a jump. Where the runtime's straight lines
// would stray from a curve by a quarter of `allowedError`, it adds frames between those.
SampledClip resample(const BoundClip& bound, const Rig& rig, TimeRange range, double allowedError);

}  // namespace kiln::pipeline
