#include "cli/flags/project_flags.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/system/http.hpp"
#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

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

std::vector<std::string> cachesOf(const ProjectFlags& flags) {
  std::vector<std::string> caches = flags.caches;
  const std::string usual = caches.empty() ? environmentVariable("KILN_CACHE") : "";
  for (const std::string_view place : split(usual, ';'))
    caches.push_back(fromHostPath(trim(place)));
  std::erase(caches, "");
  for (const std::string& place : caches) {
    if (!isUrl(place)) continue;
    const std::string lower = lowerCase(place);
    if (!(lower.starts_with("http://") || lower.starts_with("https://")) ||
        place.find_first_of("?#") != std::string::npos)
      fail({}, fmt::format("a cache cannot be at '{}'", withoutSecrets(place)),
           "give a folder, or an http or https URL with no '?' or '#'");
  }
  return caches;
}

std::map<std::string, Settings> settingsByTypeOf(const ProjectFlags& flags) {
  std::map<std::string, Settings> settings;
  for (const std::string_view assignment : flags.assignments) {
    const std::size_t dot = splitPair(assignment).first.find('.');
    if (dot == std::string_view::npos) {
      fail({}, fmt::format("--set {} does not say for which type", assignment),
           "write TYPE.KEY=VALUE, such as meshes.winding=cw");
    }
    // Only the project knows its own types. The plan refuses one that it turns out not to have.
    const std::string name(assignment.substr(0, dot));
    const TypeTable ifUserDefined({name});
    const AssetType* builtIn = findAssetType(builtInTypes(), name);
    const AssetType& type = builtIn != nullptr ? *builtIn : *findAssetType(ifUserDefined, name);
    std::vector<const Setting*> definitions = entrySettings(type);
    // The project may have a type of its own with a built-in type's name.
    for (const Setting* setting : findAssetType(ifUserDefined, name)->settings) {
      if (std::ranges::count(definitions, setting->name, &Setting::name) == 0 &&
          setting->name == splitPair(assignment.substr(dot + 1)).first)
        definitions.push_back(setting);
    }
    std::erase(definitions, &outputSetting);
    applyAssignment(settings[std::string(type.name)], definitions, assignment.substr(dot + 1),
                    type.name);
  }
  return settings;
}

}  // namespace

std::vector<Parameter> ProjectFlags::parameters() {
  std::vector<Parameter> all{
      {"PROJECT", &arguments.project, "", "A folder or a manifest; by default the current folder"},
      {"--target", &targets, "T",
       fmt::format("Use this in place of settings.targets: {}", join(targetNames(), ", "))},
      {"--out", &arguments.outputFolder, "DIR",
       "The output folder; by default built/ in the project"},
      {"--root", &arguments.roots, "DIR", "Search here after the project, before settings.roots"},
      {"--format", &format, "F", "native or classic"},
      {"--set", &assignments, "TYPE.KEY=VALUE", "A setting for entries that do not give it"},
      warnings.parameter(),
      {"-j,--jobs", &workerCount, "N",
       "How many threads work at once; by default one for each core"},
      {"--memory", &memory, "SIZE",
       "Keep large jobs apart within this; by default 3/4 of the machine's"},
      {"--cache", &caches, "DIR|URL",
       "Share built files here; one given first stands in front of the next"},
      {"--cache-read-only", &cacheIsReadOnly, "", "Never write to the last cache"},
      {"-v,--verbose", &verbose, "", "Say why each file is built, and fold no warnings"},
      diagnosticsParameter(diagnostics),
      {"--json", &json, "", "Print the result as JSON"}};
  std::ranges::move(limits.parameters(), std::back_inserter(all));
  return all;
}

Project ProjectFlags::open() const {
  auto chosenTargets = checkingCall([&] { return targetsOf(*this); });
  auto settings = checkingCall([&] { return settingsByTypeOf(*this); });
  const Words chosenFormat = checkingCall(
      [&] { return format.empty() ? Words{""} : parseSetting(formatSetting, format); });
  const std::uint64_t luaMemory = limits.memory();
  Words warningPolicy = warnings.policy();
  Project project = openProject(arguments, systemDisk());
  project.warnings = std::move(warningPolicy);
  project.luaMemory = luaMemory;
  project.targets = std::move(chosenTargets);
  project.format = chosenFormat.front();
  project.settings = std::move(settings);
  return project;
}

RunnerOptions ProjectFlags::runnerOptions() const {
  return checkingCall([&]() -> RunnerOptions {
    constexpr int most = 1024;
    if (workerCount < 0 || workerCount > most) {
      fail({}, fmt::format("-j cannot be {}", workerCount), fmt::format("give 1 to {}", most));
    }
    const std::uint64_t memoryBudget = bytesIn(memory).value_or(0);
    if (!memory.empty() && memoryBudget == 0)
      fail({}, fmt::format("--memory cannot be '{}'", memory), "give a size, such as 8GiB");
    return {workerCount == 0 ? coreCount() : static_cast<unsigned>(workerCount), limits.time(),
            cachesOf(*this), cacheIsReadOnly || environmentVariable("KILN_CACHE_READ_ONLY") == "1",
            memoryBudget};
  });
}

Command projectCommand(std::string name, std::string summary, std::shared_ptr<ProjectFlags> flags,
                       std::vector<Parameter> ownParameters,
                       std::function<ExitStatus(const Project&)> run) {
  std::ranges::move(flags->parameters(), std::back_inserter(ownParameters));
  return {std::move(name), std::move(summary), std::move(ownParameters),
          [flags = std::move(flags), run = std::move(run)] {
            allowThreads(flags->runnerOptions().workerCount);
            const Project project = flags->open();
            const DiagnosticStyle style = flags->styleFor(project);
            try {
              return run(project);
            } catch (const WrongCall&) {
              throw;
            } catch (const Failure& failure) {
              print(stderr, styled(failure.diagnostic, style));
              return ExitStatus::Error;
            }
          }};
}

}  // namespace kiln::cli
