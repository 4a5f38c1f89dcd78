// A clip is one animation of a model. It is sampled as it lies in its file, and keeps no state, so
// any time costs the same as the next one, and any number of characters and threads can share it.
#pragma once

#include <cmath>

#include "kiln/pose.hpp"

namespace kiln {

// A named moment, such as a footstep.
struct ClipEvent {
  std::string_view name;  // A NUL follows it.
  float time;
};

// How far a character moves, in the model's space as it stood at the start of the move. Translate
// the character by this, and then turn it about its own y axis.
struct RootMotion {
  float x = 0;
  float z = 0;
  float turn = 0;  // In radians, from +z towards +x.
};

// A checked clip. It points into the bytes that it was made from. Times are in seconds from its
// start. A looping clip repeats, and any other holds its first and last pose.
struct ClipView {
  std::string_view name;
  std::string_view modelPath;  // The run-time path of the model that it was built for, or empty.
  float duration = 0;
  // The builder measured that no point near a joint is farther than this from its true place.
  float error = 0;
  bool isLooping = false;
  bool isAdditive = false;  // Its poses are differences, for addPose.
  bool hasRootMotion = false;
  std::uint32_t eventCount = 0;
  Container container{};

  // Whether it was built for this model. After a hot reload, either may be newer than the other.
  bool fits(const ModelView& model) const {
    return rigHash == model.rigHash && nodeCount == model.nodeCount &&
           morphWeightCount == model.morphWeightCount;
  }

  // They are in the order of their times.
  ClipEvent event(std::size_t number) const;
  // Whether playing from one time up to a later one passes the event. `from` counts and `to` does
  // not, so each event is heard once if each frame starts where the last one ended.
  bool passes(const ClipEvent& moment, float from, float to) const;
  // Returns the motion that the setting root_motion took out of the poses, or else none.
  RootMotion rootMotion(float from, float to) const;

  // The rest is the file's own, which internal/clip_format.hpp describes.
  std::uint64_t rigHash = 0;
  std::uint32_t nodeCount = 0, morphWeightCount = 0, frameCount = 0, frameSize = 0;
  Section rotations, scalars, weights, frames, times, motion, events, names;
};

Result<ClipView> viewClip(Bytes file, Target target);

// Writes the whole pose at a time. What the clip does not move is at rest, or for an additive clip
// is no change. If the clip does not fit the model, it moves nothing and the result is false.
bool sampleClip(const ModelView& model, const ClipView& clip, float time, Pose pose);

// Writes only the values that the clip takes away from their rest. So that a level's doors and
// lifts can play a clip each, call makeRestPose in every frame, and then this for each clip.
// Returns false, and writes nothing, if the clip does not fit the model.
bool overlayClip(const ModelView& model, const ClipView& clip, float time, Pose pose);

}  // namespace kiln
