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

// A table of those for each clip of a source.
extern const Setting clipsSetting;

extern const Warning clipErrorWarning;

struct ChosenClip {
  std::size_t number;  // Among the source's.
  std::string name;
  float duration;  // After it is cut.
  Settings settings;
};

// Returns the clips that a job's settings ask for, each with a name of its own.
std::vector<ChosenClip> chooseClips(std::span<const SceneClip> clips, const Job& job,
                                    Context& context);

// The part of a source's clip that is built, in seconds.
struct TimeRange {
  float from;
  float to;
};

TimeRange rangeOf(const Settings& settings, std::string_view clipName, float duration);

struct NamedTime {
  std::string name;
  float time;
};

// Returns the events in the order of their times.
std::vector<NamedTime> eventsOf(const Settings& settings, std::string_view clipName,
                                float duration);

}  // namespace kiln::pipeline
