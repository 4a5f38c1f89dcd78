#include "pipeline/builders/clip/clip_cooking.hpp"

#include <fmt/format.h>

#include "pipeline/builders/clip/clip_encoder.hpp"
#include "pipeline/builders/clip/clip_settings.hpp"
#include "pipeline/builders/clip/error_metric.hpp"
#include "pipeline/builders/clip/resampling.hpp"
#include "pipeline/builders/clip/root_motion.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

void makeAdditive(SampledClip& clip, bool isFromFirstFrame) {
  clip.isAdditive = true;
  if (!isFromFirstFrame) return;
  for (SampledNode& node : clip.nodes) node.base = node.at(0);
  for (SampledWeight& weight : clip.weights) weight.base = weight.at(0);
}

SampledClip sampledWith(const Settings& settings, const BoundClip& bound, const Rig& rig) {
  requireRangeWithin(settings, bound.name, bound.duration);
  SampledClip clip =
      resample(bound, rig, rangeOf(settings, bound.duration), settings.number(clipErrorSetting));
  if (const std::string_view motion = settings.word(rootMotionSetting); motion != "false")
    extractRootMotion(clip, rootNodeOf(clip, rig, settings.word(rootNodeSetting)),
                      motion == "true");
  if (const std::string_view additive = settings.word(additiveSetting); additive != "false")
    makeAdditive(clip, additive == "true");
  return clip;
}

struct CookedClip {
  std::string file;
  double error;
};

// The compressor works with an estimate of the error, and in doubles, so the runtime may turn out
// to miss the promise. The rounding of a time can be enough, so the first remedy is to store each
// time. The second is to aim lower.
CookedClip compressWithin(double allowed, const SampledClip& clip, const Rig& rig,
                          ClipMetadata metadata) {
  const std::vector<double> radii = measuringRadii(clip, rig);
  // If resampling added frames, half of the allowed error is left for the motion between frames.
  double aim = allowed * (clip.hasAddedFrames ? 0.5 : 0.995);
  for (int triesLeft = 4;; aim *= 0.6) {
    const PackedClip packed = compress(clip, radii, aim);
    const auto measure = [&] {
      return measureError(encodeClip(clip, packed, rig, metadata), clip, rig, radii);
    };
    double error = measure();
    if (error > allowed && !std::exchange(metadata.keepsEveryTime, true)) error = measure();
    if (error > allowed && --triesLeft > 0) continue;
    metadata.error = static_cast<float>(error);
    return {encodeClip(clip, packed, rig, metadata), error};
  }
}

}  // namespace

std::string cookClip(const BoundClip& clip, const Rig& rig, const Settings& settings, Target target,
                     Context& context) {
  const double allowed = settings.number(clipErrorSetting);
  // The targets of one clip run in one worker, and only the first does the work.
  const Hash key = hashOf(toWire(std::pair(std::pair(clip, rig), settings)));
  const auto cooked = context.remembered(key, [&] {
    const SampledClip sampled = sampledWith(settings, clip, rig);
    context.reserveMemory(sampled.times.size() * (1'000 + 150 * clip.tracks.size()));
    return compressWithin(
        allowed, sampled, rig,
        {clip.name, settings.flag(loopSetting), eventsOf(settings, clip.name, sampled.duration)});
  });
  if (!(cooked->error <= allowed)) {
    context.report(clipErrorWarning.at(
        {},
        fmt::format("the clip '{}' has an error of {:.2g}, since floats cannot keep it within {}",
                    clip.name, cooked->error, allowed),
        "raise clip_error, or move the model nearer to its origin"));
  }
  std::string file = cooked->file;
  setTargetOfNativeFile(file, target);
  return file;
}

}  // namespace kiln::pipeline
