#include "pipeline/builders/clip/clip_settings.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

constexpr double longestTime = 1e6;
// People round a time such as 1.0667 when they type it.
constexpr float roundingOfTimes = 0.005F;

void checkEvents(Words& words, const Location& where) {
  for (std::string& word : words) {
    if (word.find('=') == std::string::npos)
      fail(where, fmt::format("events does not say when '{}' happens", word),
           "write { step = { 0.1, 0.6 } }");
    const auto [name, written] = splitNamedPair(word);
    std::string time(written);
    checkNumber(time, "the time of an event", 0, longestTime, where);
    word = fmt::format("{}={}", name, time);
  }
}

TimeRange rangeAskedBy(const Settings& settings, float duration) {
  return {static_cast<float>(settings.number(fromSetting)),
          settings.word(toSetting) == "end" ? duration
                                            : static_cast<float>(settings.number(toSetting))};
}

}  // namespace

const Setting additiveSetting{.name = "additive",
                              .choices = {"true", "false", "rest"},
                              .fallback = "false",
                              .help =
                                  "Stores how the clip differs from its first frame, or with rest "
                                  "from the rest pose, for addPose."};

const Setting clipErrorSetting{
    .name = "clip_error",
    .fallback = "0.001",
    .help = "How far compression may move any point 0.1 from a joint, in the units after scale.",
    .refine = [](Words& words, const Location& where) {
      checkNumber(words[0], "clip_error", 1e-6, 1e6, where);
    }};

const Setting eventsSetting{
    .name = "events",
    .shape = Setting::Shape::Table,
    .help = "Named times, in seconds from the start of the built clip: { step = { 0.1, 0.6 } }.",
    .refine = checkEvents,
    .holdsLists = true};

const Setting fromSetting{.name = "from",
                          .fallback = "0",
                          .help = "Cuts off all before this time, in seconds.",
                          .refine = [](Words& words, const Location& where) {
                            checkNumber(words[0], "from", 0, longestTime, where);
                          }};

const Setting loopSetting =
    flagSetting("loop", false, "The clip repeats, where it would otherwise hold its last pose.");

const Setting renameSetting{
    .name = "rename", .help = "The clip's name in the game.", .isName = true};

const Setting rootMotionSetting{
    .name = "root_motion",
    .choices = {"true", "false", "travel"},
    .fallback = "false",
    .help =
        "Takes the character's travel over the ground and its turning out of the poses, into a "
        "track of their own. With travel, the turning stays in the poses."};

const Setting rootNodeSetting{.name = "root_node",
                              .help =
                                  "The node whose motion root_motion takes. By default it is the "
                                  "first that travels or turns and is no limb of another.",
                              .isName = true};

const Setting toSetting{.name = "to",
                        .fallback = "end",
                        .help = "Cuts off all after this time, in seconds.",
                        .refine = [](Words& words, const Location& where) {
                          if (words[0] != "end") checkNumber(words[0], "to", 0, longestTime, where);
                        }};

const Warning clipErrorWarning{"clip_error",
                               "A clip cannot be stored within its setting clip_error.", true};

std::vector<const Setting*> settingsOfOneClip() {
  return {&renameSetting,     &fromSetting,     &toSetting,     &loopSetting,     &additiveSetting,
          &rootMotionSetting, &rootNodeSetting, &eventsSetting, &clipErrorSetting};
}

TimeRange rangeOf(const Settings& settings, float duration) {
  const auto [from, to] = rangeAskedBy(settings, duration);
  return {std::min({from, to, duration}), std::min(to, duration)};
}

void requireRangeWithin(const Settings& settings, std::string_view clipName, float duration) {
  const auto [from, to] = rangeAskedBy(settings, duration);
  if (from > to || to > duration + roundingOfTimes)
    fail({},
         fmt::format("the clip '{}' lasts {:.4g} s, and cannot be cut from {:.4g} to {:.4g}",
                     clipName, duration, from, to),
         "from and to are in seconds; for a frame, write such as 24 / 30");
}

std::vector<NamedTime> eventsOf(const Settings& settings, std::string_view clipName,
                                float duration) {
  std::vector<NamedTime> events;
  for (const std::string& word : settings.words(eventsSetting)) {
    const auto [name, written] = splitNamedPair(word);
    const auto time = static_cast<float>(numberIn(written));
    events.push_back({std::string(name), std::min(time, duration)});
    if (time > duration + roundingOfTimes)
      fail({},
           fmt::format("the clip '{}' lasts {:.4g} s, and its event '{}' is at {:.4g}", clipName,
                       duration, events.back().name, time),
           "give seconds from the start of the clip, after it is cut");
  }
  std::ranges::stable_sort(events, {}, &NamedTime::time);
  return events;
}

}  // namespace kiln::pipeline
