#include "pipeline/builders/clip/resampling.hpp"

#include <numeric>

#include <fmt/format.h>

#include "pipeline/builders/clip/error_metric.hpp"

namespace kiln::pipeline {
namespace {

// Times nearer than this are one frame: exporters work out the same time in different ways.
float marginAround(float time) { return 1e-6F + 3e-7F * time; }

bool isConstant(const Track& track) {
  return track.interpolation != KeyInterpolation::Cubic &&
         std::ranges::count(track.values, track.values[0]) == std::ssize(track.values);
}

// Returns the times of the keys in the range, each with whether a track jumps there.
std::map<float, bool> keyTimesOf(std::span<const Track> tracks, TimeRange range) {
  std::map<float, bool> times{{range.from, false}, {range.to, false}};
  for (const Track& track : tracks) {
    for (std::size_t key = 0, count = isConstant(track) ? 0 : track.times.size(); key < count;
         ++key) {
      const float time = track.times[key];
      if (time <= range.from || time > range.to + marginAround(time)) continue;
      const bool mayJump = key > 0 && (track.interpolation == KeyInterpolation::Step ||
                                       track.times[key - 1] == time);
      times[time] |= mayJump && valueAt(track, {time, true}) != valueAt(track, {time});
    }
  }
  return times;
}

// `time` is what the built clip stores. `moment` is where the tracks are sampled: the last of some
// nearly equal times of keys, or the instant before a jump.
struct Frame {
  float time;
  Moment moment;
};

std::vector<Frame> framesAtKeys(std::span<const Track> tracks, TimeRange range) {
  const std::map<float, bool> times = keyTimesOf(tracks, range);
  std::vector<Frame> frames;
  for (auto key = times.begin(); key != times.end();) {
    const float first = key->first;
    float last = first;
    bool jumps = false;
    for (; key != times.end() && key->first <= first + marginAround(first); ++key) {
      last = key->first;
      jumps |= key->second;
    }
    if (jumps && !frames.empty()) frames.push_back({first, {first, true}});
    frames.push_back({first, {last}});
  }
  return frames;
}

class CurveFollower {
 public:
  CurveFollower(std::span<const Track> tracks, const Rig& rig, double allowedError,
                std::size_t mostFrames)
      : mostFrames_(mostFrames) {
    const std::vector<Leverage> leverages = leveragesAtRest(rig);
    for (const Track& track : tracks) {
      const bool isCubic = track.interpolation == KeyInterpolation::Cubic;
      if (!isCubic && (track.kind != TrackKind::Rotation || isConstant(track))) continue;
      const auto [ofMoves, ofTurns] = leverages[track.node];
      // A quaternion changes by half of the angle.
      const std::array byKind{ofMoves, 2 * ofTurns, ofTurns, 1.0};
      curves_.push_back({&track, allowedError / 4 / byKind[static_cast<std::size_t>(track.kind)]});
    }
  }

  // Adds the frames that are needed between the last of `frames` and `next`, and then that.
  void extend(std::vector<Frame>& frames, Frame next) const {
    constexpr float shortestGap = 1.0F / 500;
    const Frame last = frames.back();
    const auto strays = [&](const Followed& it) {
      return straysBetween(it, last.moment, next.moment);
    };
    if (next.time - last.time > shortestGap + 4 * marginAround(next.time) &&
        frames.size() <= mostFrames_ && std::ranges::any_of(curves_, strays)) {
      const float middle = std::midpoint(last.time, next.time);
      extend(frames, {middle, {middle}});
      return extend(frames, next);
    }
    frames.push_back(next);
  }

 private:
  struct Followed {
    const Track* track;
    double tolerance;
  };

  static bool straysBetween(const Followed& curve, Moment from, Moment to) {
    const Track& track = *curve.track;
    // The runtime's slerp is less exact over more than a quarter turn, which shows if it is slow.
    constexpr double slowGap = 0.05;
    if (track.interpolation != KeyInterpolation::Cubic && to.time - from.time < slowGap)
      return false;
    const glm::dvec4 first = valueAt(track, from);
    const glm::dvec4 last = valueAt(track, to);
    const bool isRotation = track.kind == TrackKind::Rotation;
    if (isRotation && std::abs(glm::dot(first, last)) < 0.7) return true;
    return std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
      const glm::dvec4 exact = valueAt(track, {std::lerp(from.time, to.time, share)});
      glm::dvec4 line = isRotation ? slerp(first, last, share) : glm::mix(first, last, share);
      if (isRotation && glm::dot(line, exact) < 0) line = -line;
      return glm::distance(line, exact) > curve.tolerance;
    });
  }

  std::vector<Followed> curves_;
  std::size_t mostFrames_;
};

void sampleTrack(const Track& track, std::span<const Frame> frames, SampledClip& clip) {
  if (track.kind == TrackKind::MorphWeight) {
    std::vector<float>& keys = clip.weights[track.weight].keys = {};
    for (const Frame& frame : frames)
      keys.push_back(vectorOf(Point(valueAt(track, frame.moment)))[0]);
    return;
  }
  SampledNode& node = clip.nodes[track.node];
  node.keys.resize(frames.size(), node.base);
  for (std::size_t at = 0; at < frames.size(); ++at) {
    const glm::dvec4 value = valueAt(track, frames[at].moment);
    LocalTransform& key = node.keys[at];
    if (track.kind == TrackKind::Rotation) {
      key.rotation = std::bit_cast<Vector4>(glm::vec4(value));
    } else {
      (track.kind == TrackKind::Translation ? key.translation : key.scale) = vectorOf(Point(value));
    }
  }
}

SampledClip restPoseOf(const ModelView& model) {
  SampledClip clip;
  for (std::size_t at = 0; at < model.nodeCount; ++at)
    clip.nodes.push_back({model.node(at).parent, model.node(at).rest});
  for (std::size_t at = 0; at < model.morphWeightCount; ++at)
    clip.weights.push_back({model.morphWeight(at).rest});
  return clip;
}

}  // namespace

SampledClip resample(const BoundClip& bound, const Rig& rig, TimeRange range, double allowedError) {
  // For the limit on frames, 50 nodes count as one track, since measuring the error poses every
  // node in each frame.
  constexpr std::size_t nodesForTrack = 50;
  const std::size_t mostFrames =
      maxKeys / std::max({bound.tracks.size(), rig.joints.size() / nodesForTrack, std::size_t{20}});
  const std::vector<Frame> atKeys = framesAtKeys(bound.tracks, range);
  const CurveFollower follower(bound.tracks, rig, allowedError, mostFrames);
  std::vector<Frame> frames{atKeys.front()};
  for (const Frame& next : std::span(atKeys).subspan(1)) follower.extend(frames, next);
  if (frames.size() > mostFrames)
    fail(
        {},
        fmt::format(
            "the clip '{}' has at least {} frames, and with {} tracks and {} nodes the limit is {}",
            bound.name, frames.size(), bound.tracks.size(), rig.joints.size(), mostFrames),
        "cut it into shorter clips, or export it with keys at whole frames");
  SampledClip clip = restPoseOf(rig.view());
  clip.duration = range.to - range.from;
  clip.hasAddedFrames = frames.size() > atKeys.size();
  for (const Frame& frame : frames)
    clip.times.push_back(std::min(frame.time - range.from, clip.duration));
  for (const Track& track : bound.tracks) sampleTrack(track, frames, clip);
  return clip;
}

}  // namespace kiln::pipeline
