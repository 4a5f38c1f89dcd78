// FBX and Collada animate single numbers, such as one Euler angle, with Bézier curves. A node's
// transform depends on many of those at once. So their readers work the transforms out at each key
// and at each frame between keys, which is what the modelling program shows, and keep the results
// as tracks of linear keys.
#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

struct CurveKey {
  // How the curve goes on to the next key. StepNext takes the next value at once.
  enum class Interpolation : std::uint8_t { Step, StepNext, Linear, Bezier };

  double time;  // In seconds.
  double value;
  Interpolation interpolation = Interpolation::Linear;
  // The control points on either side, each as a time and a value that are measured from the key.
  glm::dvec2 before{0};
  glm::dvec2 after{0};
};

// It has at least one key, and their times never fall.
using Curve = std::vector<CurveKey>;

// Fails unless the keys are finite and in order. `name` is what the message calls the curve.
void requireSoundKeys(const Curve& curve, std::string_view name, const Location& where);

double valueAt(const Curve& curve, Moment moment);

// Gathers the moments at which a clip must be worked out.
class BakingMoments {
 public:
  BakingMoments(double start, double end) : start_(start), end_(end) {}

  // Adds a curve's keys, and its frames too unless `framesPerSecond` is 0.
  void add(const Curve& curve, double framesPerSecond, const Location& where);
  // Returns them in order, from the start to the end. It gives the clip its duration.
  std::vector<Moment> finish(SceneClip& clip) &&;

 private:
  double start_;
  double end_;
  std::map<double, bool> times_{{start_, false},
                                {end_, false}};  // With whether a curve jumps there.
  // The frames between these times are needed.
  double bakeFrom_ = end_;
  double bakeTo_ = start_;
  double framesPerSecond_ = 0;
};

// What a reader has worked out for a node at each moment.
struct BakedNode {
  std::size_t node;
  std::array<bool, 3>
      isKeyed{};  // Whether the file has curves for its translation, rotation and scale.
  std::vector<LocalTransform> keys;
};

// Adds the parts of the node that are keyed or that leave its rest.
void addTracks(const BakedNode& baked, std::span<const Moment> moments, const Scene& scene,
               SceneClip& clip, const Location& where);
// Gives the track a value for each moment, and adds it.
void addTrack(Track track, std::span<const Moment> moments, SceneClip& clip, const Location& where);

}  // namespace kiln::pipeline
