#pragma once

#include "pipeline/builders/clip/rig.hpp"
#include "pipeline/builders/clip/sampled_clip.hpp"

namespace kiln::pipeline {

// Returns the node with this name. If that is empty, it returns the first that travels or turns and
// is no limb, or noParent if there is none. A limb hangs from a node that moves vertices itself.
std::uint32_t rootNodeOf(const SampledClip& clip, const Rig& rig, std::string_view name);

// Fills the clip's `motion`, and keeps the root over the spot where it starts. With `takesTurning`
// it also goes on facing the way that it starts. Its height and its lean stay in the poses.
void extractRootMotion(SampledClip& clip, std::uint32_t root, bool takesTurning);

}  // namespace kiln::pipeline
