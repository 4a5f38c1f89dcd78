#include "pipeline/builders/clip/clip_settings.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/model/node_choice.hpp"

namespace kiln::pipeline {
namespace {

constexpr double longestTime = 1e6;
// People round a time such as 1.0667 when they type it.
constexpr float roundingOfTimes = 0.005F;

const Setting takeSetting{.name = "take"};

void checkEvents(Words& words, const Location& where) {
  for (std::string& word : words) {
    const std::size_t equals = word.rfind('=');
    if (equals == std::string::npos)
      fail(where, fmt::format("events does not say when '{}' happens", word),
           "write { step = { 0.1, 0.6 } }");
    std::string time = word.substr(equals + 1);
    checkNumber(time, "the time of an event", 0, longestTime, where);
    word.replace(equals + 1, std::string::npos, time);
  }
}

// A word is "CLIP.SETTING=VALUE" or "CLIP.events.NAME=TIME", and a clip's name may hold dots.
std::map<std::string, Settings> settingsByClip(std::span<const std::string> words,
                                               const Location& where) {
  std::vector<const Setting*> known = settingsOfOneClip();
  known.push_back(&takeSetting);
  std::map<std::string, std::map<const Setting*, Words>> values;
  for (const std::string& word : words) {
    const auto [key, value] = splitPair(word);
    constexpr std::string_view ofEvent = ".events.";
    if (const std::size_t at = key.find(ofEvent); at != std::string_view::npos) {
      values[std::string(key.substr(0, at))][&eventsSetting].push_back(
          word.substr(at + ofEvent.size()));
      continue;
    }
    const std::size_t dot = key.rfind('.');
    if (dot == std::string_view::npos || key == word)
      fail(where, fmt::format("clips has no table of settings for '{}'", key),
           "write { Walk = { loop = true } }; to choose among the clips, use keep_clips");
    values[std::string(key.substr(0, dot))]
          [&findSetting(known, key.substr(dot + 1), "a clip", where)]
              .emplace_back(value);
  }
  std::map<std::string, Settings> all;
  for (const auto& [clip, own] : values) {
    for (const auto& [setting, given] : own)
      all[clip].set(setting->name, checkSetting(*setting, given, where));
  }
  return all;
}

class ClipChooser {
 public:
  ClipChooser(std::span<const SceneClip> clips, const Job& job, Context& context)
      : clips_(clips),
        job_(job),
        context_(context),
        table_(settingsByClip(job.settings.words(clipsSetting), {})) {}

  // A clip that others are cut from is not built itself, unless the table names it too.
  std::vector<ChosenClip> choose() {
    std::vector<bool> isKept = keptClips(clips_, job_, context_);
    std::vector<ChosenClip> cuts;
    for (const auto& [name, settings] : table_) {
      const std::optional<std::size_t> source =
          settings.find(takeSetting.name) ? numberOf(settings.word(takeSetting)) : std::nullopt;
      if (!source) continue;
      cuts.push_back(chosen(*source, name));
      if (!table_.contains(clips_[*source].name) || name == clips_[*source].name)
        isKept[*source] = false;
    }
    std::vector<ChosenClip> all;
    for (std::size_t number = 0; number < clips_.size(); ++number) {
      if (isKept[number]) all.push_back(chosen(number, clips_[number].name));
    }
    std::ranges::move(cuts, std::back_inserter(all));
    for (const auto& [pattern, settings] : table_) {
      if (!isUsed_.contains(pattern) && settings.find(takeSetting.name) == nullptr &&
          !isGlob(pattern))
        numberOf(pattern);
    }
    return all;
  }

 private:
  // Reports a name that the source does not have.
  std::optional<std::size_t> numberOf(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const SceneClip& clip : clips_) {
      if (matchesGlob(name, clip.name)) return names.size();
      names.emplace_back(clip.name);
    }
    context_.report(unknownClipWarning.at(
        {}, fmt::format("'{}' has no clip '{}', which the setting clips names", job_.source, name),
        names.empty() ? "it has no clips" : suggestName(name, names)));
    return std::nullopt;
  }

  // The entry's own settings lie under those of globs, and those under the ones for this name
  // alone.
  ChosenClip chosen(std::size_t number, const std::string& name) {
    Settings settings;
    for (const Setting* setting : settingsOfOneClip()) {
      if (const Words* words = job_.settings.find(setting->name))
        settings.set(setting->name, *words);
    }
    for (const bool takesGlobs : {true, false}) {
      for (const auto& [pattern, own] : table_) {
        const bool fits =
            own.find(takeSetting.name) != nullptr ? pattern == name : matchesGlob(pattern, name);
        if (isGlob(pattern) != takesGlobs || !fits) continue;
        settings.overrideWith(own);
        isUsed_.insert(pattern);
      }
    }
    const std::string newName(settings.word(renameSetting));
    for (const Setting* used : {&takeSetting, &renameSetting}) settings.erase(used->name);
    const auto [from, to] = rangeOf(settings, name, clips_[number].duration);
    return {number, newName.empty() ? name : newName, to - from, std::move(settings)};
  }

  std::span<const SceneClip> clips_;
  const Job& job_;
  Context& context_;
  std::map<std::string, Settings> table_;
  std::set<std::string> isUsed_;
};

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
                                  "first that travels or turns.",
                              .isName = true};

const Setting toSetting{.name = "to",
                        .fallback = "end",
                        .help = "Cuts off all after this time, in seconds.",
                        .refine = [](Words& words, const Location& where) {
                          if (words[0] != "end") checkNumber(words[0], "to", 0, longestTime, where);
                        }};

const Setting clipsSetting{
    .name = "clips",
    .shape = Setting::Shape::Table,
    .help =
        R"(Settings of the list clips, for a source's clips by name or glob: { ["Walk*"] = { loop = true } }. With take = "NAME", the key is a new clip that is cut from that one.)",
    .refine = [](Words& words, const Location& where) { settingsByClip(words, where); },
    .holdsLists = true};

const Warning clipErrorWarning{"clip_error",
                               "A clip cannot be stored within its setting clip_error.", true};

std::vector<const Setting*> settingsOfOneClip() {
  return {&renameSetting,     &fromSetting,     &toSetting,     &loopSetting,     &additiveSetting,
          &rootMotionSetting, &rootNodeSetting, &eventsSetting, &clipErrorSetting};
}

std::vector<ChosenClip> chooseClips(std::span<const SceneClip> clips, const Job& job,
                                    Context& context) {
  std::vector<ChosenClip> chosen = ClipChooser(clips, job, context).choose();
  std::set<std::string_view> names;
  for (const ChosenClip& clip : chosen) {
    if (!names.insert(clip.name).second)
      fail({}, fmt::format("two clips of '{}' would have the name '{}'", job.source, clip.name),
           "rename or drop one");
  }
  return chosen;
}

TimeRange rangeOf(const Settings& settings, std::string_view clipName, float duration) {
  const auto from = static_cast<float>(settings.number(fromSetting));
  const float to =
      settings.word(toSetting) == "end" ? duration : static_cast<float>(settings.number(toSetting));
  if (from > to || to > duration + roundingOfTimes)
    fail({},
         fmt::format("the clip '{}' lasts {:.4g} s, and cannot be cut from {:.4g} to {:.4g}",
                     clipName, duration, from, to),
         "from and to are in seconds; for a frame, write such as 24 / 30");
  return {std::min(from, duration), std::min(to, duration)};
}

std::vector<NamedTime> eventsOf(const Settings& settings, std::string_view clipName,
                                float duration) {
  std::vector<NamedTime> events;
  for (const std::string& word : settings.words(eventsSetting)) {
    const std::size_t equals = word.rfind('=');
    const auto time = static_cast<float>(numberIn(word.substr(equals + 1)));
    events.push_back({word.substr(0, equals), std::min(time, duration)});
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
