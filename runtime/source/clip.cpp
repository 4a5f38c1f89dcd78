#include "kiln/clip.hpp"

#include <algorithm>

#include "kiln/internal/clip_format.hpp"
#include "kiln/internal/posing.hpp"

namespace kiln {
namespace {

// Checks the tracks of one section, and adds up the bits that they take in a frame.
template <typename Group>
bool areTracksValid(const Section& groups, std::uint64_t placeCount, std::uint64_t& bitCount) {
  return groups.isEmptyOrHolds<Group>() && groups.allAre<Group>([&](const Group& group) {
    bool isValid = true;
    for (const std::uint32_t word : group.words) isValid &= (word & placeMask) < placeCount;
    for (const auto width :
         std::bit_cast<std::array<std::uint8_t, sizeof(group.widths)>>(group.widths)) {
      isValid &= width <= maxFieldBits;
      bitCount += width;
    }
    return isValid;
  });
}

std::optional<Error> checkFrames(const ClipView& clip) {
  std::uint64_t bitCount = 0;
  if (!areTracksValid<RotationGroup>(clip.rotations, clip.nodeCount, bitCount) ||
      !areTracksValid<ScalarGroup>(clip.scalars, std::uint64_t{clip.nodeCount} * floatsInTransform,
                                   bitCount) ||
      !areTracksValid<ScalarGroup>(clip.weights, clip.morphWeightCount, bitCount))
    return malformed("a track is outside the pose, or has too many bits");
  if (clip.frameCount == 0 || bitCount > std::uint64_t{clip.frameSize} * 8 ||
      std::uint64_t{clip.frameCount} * clip.frameSize + framePadding > clip.frames.data.size())
    return malformed("its frames are outside the file");
  return std::nullopt;
}

std::optional<Error> checkTimeline(const ClipView& clip) {
  const auto isByFrame = [&](const Section& it) {
    return it.count == 0 || it.count == clip.frameCount;
  };
  if (!isByFrame(clip.times) || !clip.times.isEmptyOrHolds<float>() || !isByFrame(clip.motion) ||
      !clip.motion.isEmptyOrHolds<RootMotion>())
    return malformed("its times or its root motion do not match its frames");
  float last = 0;
  const auto isInOrder = [&](float time) { return time >= std::exchange(last, time); };
  if (!clip.times.allAre<float>(isInOrder) || !isInOrder(clip.duration) ||
      std::isinf(clip.duration))
    return malformed("its times are out of order");
  const auto hasName = [&](EventRecord it) { return clip.names.hasTextAt(it.name); };
  if (!clip.events.isEmptyOrHolds<EventRecord>() || !clip.events.allAre<EventRecord>(hasName))
    return malformed("an event is outside the file");
  return std::nullopt;
}

// A time as whole repeats of the clip, and then a time within it.
struct Phase {
  float repeats;
  float time;
};

Phase phaseAt(const ClipView& clip, float time) {
  if (time >= 0 && time <= clip.duration) return {0, time};
  if (!clip.isLooping || clip.duration == 0 || !std::isfinite(time))
    return {0, time > 0 ? clip.duration : 0};
  const double repeats = std::floor(double{time} / clip.duration);
  const auto within = static_cast<float>(time - repeats * clip.duration);
  return {static_cast<float>(std::clamp(repeats, -1e9, 1e9)),
          std::clamp(within, 0.0F, clip.duration)};
}

struct FramePair {
  std::size_t before;
  std::size_t after;
  float share;  // How far the time is from one to the other.
};

// `time` is within the clip.
FramePair framesAround(const ClipView& clip, float time) {
  const std::size_t last = clip.frameCount - 1;
  if (time >= clip.duration) return {last, last, 0};
  if (clip.times.count == 0) {
    const double place = double{time} / clip.duration * static_cast<double>(last);
    const auto before = static_cast<std::size_t>(place);
    return {before, std::min(before + 1, last),
            static_cast<float>(place - static_cast<double>(before))};
  }
  std::size_t before = 0;
  for (std::size_t left = clip.frameCount; left > 1; left -= left / 2)
    before += clip.times.record<float>(before + left / 2) <= time ? left / 2 : 0;
  const float start = clip.times.record<float>(before);
  if (before == last || time <= start) return {before, before, 0};
  return {before, before + 1, (time - start) / (clip.times.record<float>(before + 1) - start)};
}

RootMotion followedBy(RootMotion first, RootMotion second) {
  const float sine = std::sin(first.turn);
  const float cosine = std::cos(first.turn);
  return {first.x + cosine * second.x + sine * second.z,
          first.z - sine * second.x + cosine * second.z, first.turn + second.turn};
}

RootMotion undone(RootMotion motion) {
  return followedBy({0, 0, -motion.turn}, {-motion.x, -motion.z, 0});
}

RootMotion repeated(RootMotion motion, float repeats) {
  if (repeats < 0) motion = undone(motion);
  RootMotion sum;
  for (auto left = static_cast<std::uint32_t>(std::abs(repeats)); left > 0; left /= 2) {
    if (left % 2 == 1) sum = followedBy(sum, motion);
    motion = followedBy(motion, motion);
  }
  return sum;
}

RootMotion motionUpTo(const ClipView& clip, float time) {
  const auto [before, after, share] = framesAround(clip, time);
  const auto a = clip.motion.record<RootMotion>(before);
  const auto b = clip.motion.record<RootMotion>(after);
  return {a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share, a.turn + (b.turn - a.turn) * share};
}

}  // namespace

ClipEvent ClipView::event(std::size_t number) const {
  const auto it = events.record<EventRecord>(number);
  return {names.textAt(it.name), it.time};
}

bool ClipView::passes(const ClipEvent& moment, float from, float to) const {
  if (!isLooping || duration == 0) return from <= moment.time && moment.time < to;
  const auto nextRepeatAt = [&](double time) { return std::ceil((time - moment.time) / duration); };
  return nextRepeatAt(from) < nextRepeatAt(to);
}

RootMotion ClipView::rootMotion(float from, float to) const {
  if (!hasRootMotion) return {};
  const Phase start = phaseAt(*this, from);
  const Phase end = phaseAt(*this, to);
  const RootMotion loops = repeated(motionUpTo(*this, duration), end.repeats - start.repeats);
  return followedBy(followedBy(undone(motionUpTo(*this, start.time)), loops),
                    motionUpTo(*this, end.time));
}

Result<ClipView> viewClip(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Clip, target);
  if (!container) return container.error();
  const Section headers = container->find(clipHeaderTag);
  const Section names = container->find(namesTag);
  if (!headers.holds<ClipHeader>()) return malformed("it has no header of a clip");
  const auto header = headers.record<ClipHeader>();
  if (!names.hasTextAt(header.name) || !names.hasTextAt(header.modelPath))
    return malformed("its name is outside the file");
  const Section motion = container->find(motionTag);
  const Section events = container->find(eventsTag);
  const ClipView clip{.name = names.textAt(header.name),
                      .modelPath = names.textAt(header.modelPath),
                      .duration = header.duration,
                      .error = header.error,
                      .isLooping = header.isLooping != 0,
                      .isAdditive = header.isAdditive != 0,
                      .hasRootMotion = motion.count > 0,
                      .eventCount = events.count,
                      .container = *container,
                      .rigHash = header.rigHash,
                      .nodeCount = header.nodeCount,
                      .morphWeightCount = header.morphWeightCount,
                      .frameCount = header.frameCount,
                      .frameSize = header.frameSize,
                      .rotations = container->find(rotationsTag),
                      .scalars = container->find(scalarsTag),
                      .weights = container->find(weightTracksTag),
                      .frames = container->find(framesTag),
                      .times = container->find(timesTag),
                      .motion = motion,
                      .events = events,
                      .names = names};
  if (const auto error = checkFrames(clip)) return *error;
  if (const auto error = checkTimeline(clip)) return *error;
  return clip;
}

bool sampleClip(const ModelView& model, const ClipView& clip, float time, Pose pose) {
  if (clip.isAdditive) {
    std::ranges::fill(pose.transforms.first(model.nodeCount), LocalTransform());
    std::ranges::fill(pose.morphWeights.first(model.morphWeightCount), 0.0F);
  } else {
    makeRestPose(model, pose);
  }
  return overlayClip(model, clip, time, pose);
}

bool overlayClip(const ModelView& model, const ClipView& clip, float time, Pose pose) {
  if (!clip.fits(model)) return false;
  assert(pose.transforms.size() >= clip.nodeCount &&
         pose.morphWeights.size() >= clip.morphWeightCount);
  const auto [before, after, share] = framesAround(clip, phaseAt(clip, time).time);
  const std::byte* frames = clip.frames.data.data();
  posing::fastest().sample(
      {frames + before * clip.frameSize, frames + after * clip.frameSize, share},
      {posing::recordsOf(clip.rotations), posing::recordsOf(clip.scalars),
       posing::recordsOf(clip.weights)},
      pose.transforms.data(), pose.morphWeights.data());
  return true;
}

}  // namespace kiln
