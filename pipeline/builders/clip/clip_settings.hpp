#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/animation.hpp"

namespace kiln::pipeline {

// The settings of one clip.
extern const Setting additiveSetting;
extern const Setting clipErrorSetting;
extern const Setting eventsSetting;
extern const Setting fromSetting;
extern const Setting loopSetting;
extern const Setting renameSetting;
extern const Setting rootMotionSetting;
extern const Setting rootNodeSetting;
extern const Setting toSetting;
std::vector<const Setting*> settingsOfOneClip();

extern const Warning clipErrorWarning;

// The part of a source's clip that is built, in seconds.
struct TimeRange {
  float from;
  float to;
};

// Returns what `from` and `to` leave of a clip, which may be nothing.
TimeRange rangeOf(const Settings& settings, float duration);
// Fails if they lie outside it.
void requireRangeWithin(const Settings& settings, std::string_view clipName, float duration);

struct NamedTime {
  std::string name;
  float time;
};

// Returns the events in the order of their times.
std::vector<NamedTime> eventsOf(const Settings& settings, std::string_view clipName,
                                float duration);

}  // namespace kiln::pipeline
