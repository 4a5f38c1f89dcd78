// A clip as its source has it: tracks of keys, each at times of its own. These are glTF's terms,
// and import/baking.hpp turns the curves of other formats into them.
#pragma once

#include "pipeline/builders/model/decomposition.hpp"

namespace kiln::pipeline {

enum class KeyInterpolation : std::uint8_t { Step, Linear, Cubic };
enum class TrackKind : std::uint8_t { Translation, Rotation, Scale, MorphWeight };

struct Track {
  std::size_t node = 0;
  TrackKind kind = TrackKind::Translation;
  std::size_t weight = 0;  // Which of the node's morph weights, if it is of that kind.
  KeyInterpolation interpolation = KeyInterpolation::Linear;
  // In seconds from the clip's start. There is at least one, and they never fall. Two equal times
  // make a jump.
  std::vector<float> times;
  // A cubic key has three: the slope before it, its value, and the slope after it. A rotation is a
  // quaternion that is not zero, and the other kinds leave their last numbers unused.
  std::vector<Vector4> values;
};

struct SceneClip {
  std::string name;
  float duration = 0;
  std::vector<Track> tracks;
  // They are reported only if the clip is built, so a broken clip does not stop a mesh.
  std::vector<Diagnostic> faults;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Track& it) { wire(it.node, it.kind, it.weight, it.interpolation, it.times, it.values); }
template <typename Wire> void fields(Wire& wire, SceneClip& it) { wire(it.name, it.duration, it.tracks, it.faults); }
// clang-format on

// A time, or the instant just before it. They differ only where a track jumps.
struct Moment {
  double time = 0;
  bool isJustBefore = false;

  // Returns how many of these rising times it has reached.
  template <typename Times, typename Projection = std::identity>
  std::size_t countReached(const Times& times, Projection timeOf = {}) const {
    const auto isReached = [&](double it) { return isJustBefore ? it < time : it <= time; };
    return std::ranges::partition_point(times, isReached, timeOf) - times.begin();
  }
};

// Interpolates as glTF specifies. Outside its keys a track holds its first or last value.
glm::dvec4 valueAt(const Track& track, Moment moment);

// Turns the shorter way between two quaternions, as x, y, z and w, at an even speed.
glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double share);

// The limit on all the keys of a source, and also on one clip's frames times its tracks.
inline constexpr std::size_t maxKeys = 20'000'000;

}  // namespace kiln::pipeline
