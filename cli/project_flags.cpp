#include "cli/project_flags.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/spelling.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/engine/manifest.hpp"

namespace kiln::cli {
namespace {

std::vector<Target> targetsOf(const ProjectFlags& flags) {
  std::vector<Target> targets;
  for (const std::string& name : flags.targets) {
    const Target target = targetNamed(name);
    if (std::ranges::count(targets, target) == 0) targets.push_back(target);
  }
  return targets;
}

std::map<std::string, Settings> settingsOf(const ProjectFlags& flags) {
  std::map<std::string, Settings> settings;
  for (const AssetType* type : builtInTypes()) {
    if (flags.format.empty() || std::ranges::count(type->settings, &formatSetting) == 0) continue;
    settings[std::string(type->name)].set(formatSetting.name,
                                          parseSetting(formatSetting, flags.format));
  }
  for (const std::string_view assignment : flags.assignments) {
    const std::size_t dot = splitPair(assignment).first.find('.');
    if (dot == std::string_view::npos) {
      fail({}, fmt::format("--set {} does not say for which type", assignment),
           "write TYPE.KEY=VALUE, such as meshes.winding=cw");
    }
    const AssetType& type = typeNamed(assignment.substr(0, dot));
    std::vector<const Setting*> definitions = entrySettings(type);
    std::erase(definitions, &outputSetting);
    applyAssignment(settings[std::string(type.name)], definitions, assignment.substr(dot + 1),
                    type.name);
  }
  return settings;
}

}  // namespace

std::vector<Parameter> ProjectFlags::parameters() {
  return {
      {"PROJECT", &arguments.project, "", "A folder or a manifest; by default the current folder"},
      {"--target", &targets, "T",
       fmt::format("Use this in place of settings.targets: {}", join(targetNames(), ", "))},
      {"--out", &arguments.outputFolder, "DIR",
       "The output folder; by default built/ in the project"},
      {"--root", &arguments.roots, "DIR", "Search here after the project, before settings.roots"},
      {"--format", &format, "F", "native or classic"},
      {"--set", &assignments, "TYPE.KEY=VALUE", "A setting for entries that do not give it"},
      {"-v,--verbose", &verbose, "", "Name each file, and fold no warnings"},
      {"--json", &json, "", "Print the result as JSON"}};
}

Project ProjectFlags::open() const {
  auto chosenTargets = checkingCall([&] { return targetsOf(*this); });
  auto settings = checkingCall([&] { return settingsOf(*this); });
  Project project = openProject(arguments, systemDisk());
  project.targets = std::move(chosenTargets);
  project.settings = std::move(settings);
  return project;
}

const AssetType& typeNamed(std::string_view name) {
  if (const AssetType* type = findAssetType(builtInTypes(), name)) return *type;
  std::vector<std::string_view> names;
  for (const AssetType* type : builtInTypes()) names.push_back(type->singular);
  fail({}, fmt::format("there is no asset type '{}'", name), suggestName(name, names));
}

}  // namespace kiln::cli
