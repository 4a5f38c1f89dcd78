#include "pipeline/engine/plan.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/engine/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

bool lacksArguments(const Task& task) {
  return task.type->borrowsArguments && task.job.settings.find(argumentsName) == nullptr;
}

Settings withArgumentsOf(const Task& lender, const Task& borrower) {
  Settings settings = borrower.job.settings;
  const Words* arguments = lender.job.settings.find(argumentsName);
  if (arguments != nullptr && lacksArguments(borrower)) settings.set(argumentsName, *arguments);
  return settings;
}

std::string describe(const Task& task) {
  std::vector<std::string> settings;
  for (const Settings::Item& item : task.job.settings.items) {
    settings.push_back(fmt::format("{}={}", item.name, join(item.words, ",")));
  }
  return fmt::format("the {} '{}'{}{}", task.type->singular, task.job.source,
                     settings.empty() ? "" : " with ", join(settings, " "));
}

}  // namespace

Plan::Plan(const Manifest& manifest, const Project& project, AssetTypes types, SourceTree& tree,
           std::vector<Diagnostic>& diagnostics)
    : manifest_(manifest),
      project_(project),
      types_(types),
      diagnostics_(diagnostics),
      targets_(project.targets.empty() ? manifest.targets : project.targets) {
  for (const ManifestList& list : manifest.lists) addList(list, tree);
}

void Plan::add(const Registration& registration) {
  const AssetType& type = *findAssetType(types_, registration.job.type);
  Job job = registration.job;
  job.settings = defaultsFor(type, job.target);
  job.settings.overrideWith(registration.job.settings);
  claim(makeTask(type, std::move(job), registration.origin), &registration.job.settings);
}

std::vector<const Task*> Plan::takeWave() {
  return std::exchange(ready_.empty() ? withoutArguments_ : ready_, {});
}

Settings Plan::defaultsFor(const AssetType& type, Target target) const {
  Settings settings;
  if (!manifest_.format.empty() && std::ranges::count(type.settings, &formatSetting) > 0) {
    settings.set(formatSetting.name, {manifest_.format});
  }
  const std::string name(type.name);
  if (const auto own = manifest_.defaults.find(name); own != manifest_.defaults.end()) {
    own->second.applyTo(settings, target);
  }
  if (const auto flags = project_.settings.find(name); flags != project_.settings.end()) {
    settings.overrideWith(flags->second);
  }
  return settings;
}

void Plan::addList(const ManifestList& list, SourceTree& tree) {
  const AssetType& type = *findAssetType(types_, list.type);
  std::vector<const ManifestEntry*> globs;
  for (const ManifestEntry& entry : list.entries) {
    if (isGlob(entry.path)) {
      globs.push_back(&entry);
    } else {
      addEntry(type, entry, entry.path);
    }
  }
  if (globs.empty()) return;

  std::unordered_set<std::string> named;
  for (const ManifestEntry& entry : list.entries) named.insert(lowerCase(entry.path));
  for (const ManifestEntry* glob : globs) {
    const std::vector<std::string> matches = tree.glob(glob->path);
    if (matches.empty()) {
      diagnostics_.push_back(noMatchWarning.at({manifest_.path, glob->line, glob->column},
                                               fmt::format("'{}' matches no file", glob->path),
                                               tree.describeRoots()));
    }
    for (const std::string& source : matches) {
      if (!named.contains(lowerCase(source))) addEntry(type, *glob, source);
    }
  }
}

void Plan::addEntry(const AssetType& type, const ManifestEntry& entry, const std::string& source) {
  for (const Target target : targets_) {
    Job job{std::string(type.name), source, defaultsFor(type, target), target};
    entry.settings.applyTo(job.settings, target);
    const Words* only = job.settings.find(targetsSetting.name);
    if (only != nullptr && std::ranges::count(*only, nameOf(target)) == 0) continue;
    claim(makeTask(type, std::move(job), {manifest_.path, entry.line, entry.column}), nullptr);
  }
}

Task Plan::makeTask(const AssetType& type, Job job, Location origin) const {
  std::string path = outputPathOf(type, job);
  if (const Words* chosen = job.settings.find(outputSetting.name)) {
    const std::string_view extension =
        extensionOf(chosen->front()).empty() ? extensionOf(path) : "";
    path = lowerCase(chosen->front()).append(extension);
  }
  job.settings.erase(outputSetting.name);
  job.settings.erase(targetsSetting.name);
  job.settings.dropDefaults(type.settings);
  std::string output = joinPath(nameOf(job.target), runTimePath(path));
  return {&type, std::move(job), std::move(output), std::move(origin)};
}

// A registration cares only for its own settings, so it is content with a listed job that has more.
void Plan::claim(Task task, const Settings* ownSettings) {
  const auto found = byOutput_.find(task.output);
  if (found == byOutput_.end()) {
    Task& added = tasks_.emplace_back(std::move(task));
    byOutput_.emplace(added.output, &added);
    (lacksArguments(added) ? withoutArguments_ : ready_).push_back(&added);
    return;
  }
  Task& first = *found->second;
  const Settings merged = withArgumentsOf(task, first);
  Settings wanted = ownSettings == nullptr ? withArgumentsOf(first, task) : merged;
  if (ownSettings != nullptr) wanted.overrideWith(*ownSettings);
  wanted.dropDefaults(task.type->settings);
  if (first.job.type == task.job.type && equalIgnoringCase(first.job.source, task.job.source) &&
      wanted == merged) {
    first.job.settings = merged;
  } else {
    reportConflict(first, task);
  }
}

void Plan::reportConflict(const Task& first, const Task& second) {
  const std::string_view path = *pathBelow(nameOf(first.job.target), first.output);
  diagnostics_.push_back(errorAt(
      second.origin,
      fmt::format("{} and {} would both be built to '{}'", describe(first), describe(second), path),
      fmt::format("the first is asked for at {}\nmake them the same, or give one a file or an "
                  "output of its own",
                  toString(first.origin))));
}

}  // namespace kiln::pipeline
