#include "pipeline/builders/clip/clip_inspector.hpp"

#include <fmt/format.h>

#include "kiln/clip.hpp"
#include "kiln/internal/clip_format.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::pipeline {
namespace {

void addFacts(const BuiltFile& file, Json& facts) {
  const ClipView clip = file.checked(viewClip(file.bytes, file.target));
  Json events = Json::array();
  for (std::size_t number = 0; number < clip.eventCount; ++number)
    events.push_back(Json{{"name", clip.event(number).name}, {"time", clip.event(number).time}});
  facts.update({{"name", clip.name},
                {"model", clip.modelPath},
                {"duration", clip.duration},
                {"error", clip.error},
                {"loop", clip.isLooping},
                {"additive", clip.isAdditive},
                {"frame_count", clip.frameCount},
                {"frame_size", clip.frameSize},
                {"rig", fmt::format("{:016x}", clip.rigHash)},
                {"events", std::move(events)}});
  if (!clip.hasRootMotion) return;
  const auto [x, z, turn] = clip.rootMotion(0, clip.duration);
  facts["root_motion"] = Json{{"x", x}, {"z", z}, {"turn", turn}};
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  addRecordFields(
      file.checked(viewClip(file.bytes, file.target)).container,
      {{clipHeaderTag, "clip: rig, counts, duration, error, frames, name, model, flags"},
       {rotationsTag, "eight rotation tracks: nodes and steps, bases, widths"},
       {scalarsTag, "eight tracks of translation or scale: places and steps, bases, widths"},
       {weightTracksTag, "eight tracks of morph weights: places and steps, bases, widths"},
       {framesTag, "frames"},
       {timesTag, "time of a frame"},
       {motionTag, "root motion: x, z, turn"},
       {eventsTag, "event: name, time"},
       {namesTag, "names"}},
      fields);
}

}  // namespace

const Inspector clipInspector{isNativeFile, addFacts, addFields};

}  // namespace kiln::pipeline
