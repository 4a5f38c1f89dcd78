#include "pipeline/builders/model/import/baking.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

double bezier(double from, double first, double second, double to, double share) {
  const double rest = 1 - share;
  return rest * rest * (rest * from + 3 * share * first) +
         share * share * (3 * rest * second + share * to);
}

// The time is a Bézier curve too, so the place along it is found by halving.
double valueOnBezier(const CurveKey& from, const CurveKey& to, double time) {
  const double seconds = to.time - from.time;
  const double first = std::clamp(from.after.x, 0.0, seconds);
  const double second = seconds + std::clamp(to.before.x, -seconds, 0.0);
  double share = 0.5;
  for (int halvings = 2; halvings < 32; ++halvings)
    share +=
        std::ldexp(bezier(0, first, second, seconds, share) < time - from.time ? 1 : -1, -halvings);
  return bezier(from.value, from.value + from.after.y, to.value + to.before.y, to.value, share);
}

bool isFlat(const CurveKey& from, const CurveKey& to) {
  return from.value == to.value && (from.interpolation != CurveKey::Interpolation::Bezier ||
                                    (from.after.y == 0 && to.before.y == 0));
}

}  // namespace

void requireSoundKeys(const Curve& curve, std::string_view name, const Location& where) {
  for (std::size_t at = 0; at < curve.size(); ++at) {
    const CurveKey& key = curve[at];
    if (!std::isfinite(key.time + key.value + key.before.x + key.before.y + key.after.x +
                       key.after.y))
      fail(where, fmt::format("the key {} of {} is not finite", at, name),
           "mend the model or its exporter");
    if (at > 0 && key.time < curve[at - 1].time)
      fail(where,
           fmt::format("the keys of {} are out of order: the time {} comes after {}", name,
                       key.time, curve[at - 1].time),
           "export the model again");
  }
}

double valueAt(const Curve& curve, Moment moment) {
  const std::size_t reached = moment.countReached(curve, &CurveKey::time);
  if (reached == 0) return curve.front().value;
  const CurveKey& from = curve[reached - 1];
  if (reached == curve.size() || from.interpolation == CurveKey::Interpolation::Step)
    return from.value;
  const CurveKey& to = curve[reached];
  if (from.interpolation == CurveKey::Interpolation::StepNext || moment.time == to.time)
    return to.value;
  if (moment.time == from.time || isFlat(from, to)) return from.value;
  if (from.interpolation == CurveKey::Interpolation::Bezier)
    return valueOnBezier(from, to, moment.time);
  return std::lerp(from.value, to.value, (moment.time - from.time) / (to.time - from.time));
}

void BakingMoments::add(const Curve& curve, double framesPerSecond, const Location& where) {
  for (std::size_t at = 0; at < curve.size(); ++at) {
    const CurveKey& key = curve[at];
    if (key.time > start_ && key.time <= end_)
      times_[key.time] |= valueAt(curve, {key.time, true}) != valueAt(curve, {key.time});
    if (at == 0 || isFlat(curve[at - 1], key) ||
        curve[at - 1].interpolation < CurveKey::Interpolation::Linear ||
        (key.time - curve[at - 1].time) * framesPerSecond < 1.5)
      continue;
    bakeFrom_ = std::min(bakeFrom_, std::max(curve[at - 1].time, start_));
    bakeTo_ = std::max(bakeTo_, std::min(key.time, end_));
    framesPerSecond_ = framesPerSecond;
  }
  if (constexpr double mostFrames = 1'000'000;
      !((bakeTo_ - bakeFrom_) * framesPerSecond_ <= mostFrames))
    fail(where, fmt::format("a clip has more frames than the limit of {}", mostFrames));
}

std::vector<Moment> BakingMoments::finish(SceneClip& clip) && {
  const double firstFrame = std::ceil(bakeFrom_ * framesPerSecond_);
  for (std::size_t count = 0; static_cast<double>(count) < (bakeTo_ - bakeFrom_) * framesPerSecond_;
       ++count) {
    const double time = (firstFrame + static_cast<double>(count)) / framesPerSecond_;
    const double margin = 0.05 / framesPerSecond_;
    if (time < end_ && times_.lower_bound(time - margin)->first > time + margin)
      times_.emplace(time, false);
  }
  std::vector<Moment> moments;
  for (const auto& [time, jumps] : times_) {
    if (jumps) moments.push_back({time, true});
    moments.push_back({time});
  }
  if (!(end_ - start_ < 1e30))
    fail({}, fmt::format("the clip '{}' lasts longer than a float can hold", clip.name));
  clip.duration = static_cast<float>(end_ - start_);
  return moments;
}

void addTrack(Track track, std::span<const Moment> moments, SceneClip& clip,
              const Location& where) {
  if (std::ranges::count(track.values, track.values[0]) == std::ssize(track.values))
    track.values.resize(1);
  for (std::size_t at = 0; at < track.values.size(); ++at) {
    track.times.push_back(static_cast<float>(moments[at].time - moments[0].time));
    const auto [x, y, z, w] = track.values[at];
    if (!std::isfinite(x + y + z + w))
      fail(where, fmt::format("the clip '{}' goes past what a float can hold", clip.name));
  }
  clip.tracks.push_back(std::move(track));
}

void addTracks(const BakedNode& baked, std::span<const Moment> moments, const Scene& scene,
               SceneClip& clip, const Location& where) {
  // A matrix that mirrors can be taken apart in several ways, so its node gets all three tracks.
  const SceneNode& node = scene.nodes[baked.node];
  std::optional<LocalTransform> rest = node.parts;
  if (!rest && glm::determinant(node.local) > 0) rest = withoutShear(node.local);
  const auto add = [&](TrackKind kind, auto LocalTransform::*part) {
    Track track{baked.node, kind};
    bool isNeeded = baked.isKeyed[static_cast<std::size_t>(kind)] || !rest;
    for (const LocalTransform& key : baked.keys) {
      std::ranges::copy(key.*part, track.values.emplace_back().begin());
      isNeeded = isNeeded || key.*part != (*rest).*part;
    }
    if (isNeeded) addTrack(std::move(track), moments, clip, where);
  };
  add(TrackKind::Translation, &LocalTransform::translation);
  add(TrackKind::Rotation, &LocalTransform::rotation);
  add(TrackKind::Scale, &LocalTransform::scale);
}

}  // namespace kiln::pipeline
