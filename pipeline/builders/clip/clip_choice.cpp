#include "pipeline/builders/clip/clip_choice.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/builders/model/node_choice.hpp"

namespace kiln::pipeline {
namespace {

const Setting takeSetting{.name = "take"};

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
      if (!namesWholeClip(clips_[*source].name)) isKept[*source] = false;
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
  bool namesWholeClip(std::string_view name) const {
    return std::ranges::any_of(table_, [&](const auto& it) {
      return !isGlob(it.first) && matchesGlob(it.first, name) &&
             it.second.find(takeSetting.name) == nullptr;
    });
  }

  // Reports a name that the source does not have.
  std::optional<std::size_t> numberOf(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const SceneClip& clip : clips_) {
      if (matchesGlob(name, clip.name)) return names.size();
      names.emplace_back(clip.name);
    }
    reportUnknownClip(name, names, clipsSetting, job_, context_);
    return std::nullopt;
  }

  // The settings for the exact name win over those for a glob, and those over the entry's own.
  ChosenClip chosen(std::size_t number, const std::string& name) {
    Settings settings = job_.settings.only(settingsOfOneClip());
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
    const auto [from, to] = rangeOf(settings, clips_[number].duration);
    return {number, newName.empty() ? name : newName, to - from, std::move(settings)};
  }

  std::span<const SceneClip> clips_;
  const Job& job_;
  Context& context_;
  std::map<std::string, Settings> table_;
  std::set<std::string> isUsed_;
};

}  // namespace

const Setting clipsSetting{
    .name = "clips",
    .shape = Setting::Shape::Table,
    .help =
        R"(Settings of the list clips, for a source's clips by name or glob: { ["Walk*"] = { loop = true } }. With take = "NAME", the key is a new clip that is cut from that one.)",
    .refine = [](Words& words, const Location& where) { settingsByClip(words, where); },
    .holdsLists = true};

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

}  // namespace kiln::pipeline
