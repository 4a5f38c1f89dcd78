#include "pipeline/engine/manifest/manifest.hpp"

#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {

const Setting targetsSetting{.name = "targets",
                             .shape = Setting::Shape::List,
                             .choices = targetNames(),
                             .help = "Build for these targets only."};

const Setting excludeSetting{
    .name = "exclude",
    .shape = Setting::Shape::List,
    .help =
        "Files, folders or globs that this entry's glob leaves out. Each may start at any depth.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) word = assetPath(word, where);
    }};

std::vector<const Setting*> entrySettings(const AssetType& type) {
  std::vector<const Setting*> settings = type.settings;
  settings.insert(settings.end(), {&outputSetting, &targetsSetting});
  return settings;
}

void TargetedSettings::applyTo(Settings& settings, Target target) const {
  settings.overrideWith(all);
  for (const auto& [forTarget, own] : byTarget) {
    if (forTarget == target) settings.overrideWith(own);
  }
}

}  // namespace kiln::pipeline
