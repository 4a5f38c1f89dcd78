// A source's clip and the rig of a model come in, and a .kclip goes out. Data meets these files in
// this order:
//
//   clip_choice.hpp      chooses the clips of a source, and for each its clip_settings.hpp
//   binding.hpp          finds the rig's node for each track
//   resampling.hpp       gives all tracks their keys at the same times
//   root_motion.hpp      takes the character's travel out of its poses
//   compression.hpp      chooses the fewest bits for each track, with track_quantizer.hpp
//   clip_encoder.hpp     writes the file
//   error_metric.hpp     measures the file with the runtime's sampler
//   clip_inspector.hpp   reads it back for `kiln inspect`
//
// A model and its clips need each other's jobs, so both types are in ../scene_graph.
#pragma once

#include "pipeline/builders/clip/binding.hpp"

namespace kiln::pipeline {

// `settings` are those of one clip. The file is for the target `target`.
std::string cookClip(const BoundClip& clip, const Rig& rig, const Settings& settings, Target target,
                     Context& context);

}  // namespace kiln::pipeline
