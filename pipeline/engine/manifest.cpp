#include "pipeline/engine/manifest.hpp"

namespace kiln::pipeline {

const Setting targetsSetting{.name = "targets",
                             .shape = Setting::Shape::List,
                             .choices = targetNames(),
                             .help = "Build for these targets only."};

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
