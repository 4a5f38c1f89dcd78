#include "pipeline/engine/plan/plan.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"
#include "pipeline/engine/plan/listed_sources.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxRegisteredJobs = 2'000'000;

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
  return fmt::format("'{}' ({}{}{})", task.job.source, task.type->name,
                     settings.empty() ? "" : " with ", join(settings, " "));
}

Task makeTask(const AssetType& type, Job job) {
  const std::string path = outputPathOf(type, job);
  if (job.settings.find(outputSetting.name) != nullptr && !path.empty()) {
    job.settings.set(outputSetting.name, {path});
    if (path == lowerCase(composed(type.outputPath(job)))) job.settings.erase(outputSetting.name);
  }
  job.settings.erase(targetsSetting.name);
  job.settings.dropDefaults(type.settings);
  std::string key =
      path.empty() ? fmt::format("{}/jobs/{}/{}#{:016x}", nameOf(job.target), job.type,
                                 nameKeyOf(job.source), hashOf(toWire(job.settings) + job.part).low)
                   : joinPath(nameOf(job.target), runTimePath(path));
  return {&type, std::move(job), std::move(key), !path.empty()};
}

}  // namespace

std::vector<Asker> Task::askers() const {
  std::vector<Asker> all{asker};
  all.insert(all.end(), otherAskers.begin(), otherAskers.end());
  return all;
}

Plan::Plan(const Manifest& manifest, const Project& project, SourceTree& tree)
    : manifest_(manifest),
      project_(project),
      types_(manifest.userTypes),
      targets_(project.targets.empty() ? manifest.targets : project.targets) {
  for (const auto& [name, settings] : project.settings) {
    const AssetType* type = findAssetType(types_, name);
    if (type != nullptr && type->name == name) continue;
    std::vector<std::string_view> names;
    for (const AssetType* known : types()) names.push_back(known->name);
    fail({}, fmt::format("--set names '{}', which is no asset type", name),
         suggestName(name, names));
  }
  std::size_t entryCount = 0;
  for (const ManifestList& list : manifest.lists) entryCount += list.entries.size();
  byKey_.reserve(entryCount * targets_.size());
  if (project.only) {
    addOnly(*project.only, tree);
    return;
  }
  for (const ManifestList& list : manifest.lists) addList(list, tree);
  listedCount_ = tasks_.size();
  if (project.shard) keepShare(*project.shard);
}

const Task* Plan::add(const Registration& registration, const Task& asker) {
  const Location origin =
      registration.origin.path.empty() ? locationOf(asker.asker) : registration.origin;
  const AssetType* type = findAssetType(types_, registration.job.type);
  if (type == nullptr) {
    diagnostics.push_back(
        errorAt(origin, fmt::format("there is no asset type '{}'", registration.job.type)));
    return nullptr;
  }
  if (tasks_.size() - listedCount_ > maxRegisteredJobs) {
    fail(origin, fmt::format("assets register more than the limit of {} jobs", maxRegisteredJobs),
         "build fewer targets at once, or split the project");
  }
  Task task = taskOf(*type, registration);
  task.asker = {&asker, origin};
  return claim(std::move(task), &registration.job.settings);
}

const Task* Plan::add(const Use& use, const Task& asker) {
  const std::size_t faultCount = diagnostics.size();
  const Task* added = add(use.producer, asker);
  if (use.isOfSummary) diagnostics.resize(faultCount);
  if (added != nullptr && ofOtherShards_.erase(added->index) > 0 &&
      !withoutArguments_.contains(added->index))
    ready_.push_back(added);
  return added;
}

std::vector<const Task*> Plan::takeLastWave() {
  std::erase_if(withoutArguments_, [&](std::size_t index) {
    if (!ofOtherShards_.contains(index)) ready_.push_back(&tasks_[index]);
    return !ofOtherShards_.contains(index);
  });
  return takeWave();
}

std::optional<std::string> Plan::keyOf(const Registration& registration) const {
  const AssetType* type = findAssetType(types_, registration.job.type);
  if (type == nullptr) return std::nullopt;
  return taskOf(*type, registration).key;
}

const Task* Plan::find(std::string_view key) const {
  const auto found = byKey_.find(key);
  return found == byKey_.end() ? nullptr : found->second;
}

Location Plan::locationOf(const Asker& asker) const {
  Location location = asker.location;
  if (asker.task == nullptr) location.path = manifest_.path;
  return location;
}

std::vector<Diagnostic> Plan::toShow(std::vector<Diagnostic> raised, const Task& task) const {
  applyWarningPolicy(manifest_.warnings, raised);
  for (Diagnostic& diagnostic : raised) {
    if (diagnostic.location.path.empty()) diagnostic.location = locationOf(task.asker);
  }
  return raised;
}

Settings Plan::defaultsFor(const AssetType& type, Target target) const {
  Settings settings;
  const auto setFormat = [&](const std::string& format) {
    if (format.empty() || std::ranges::count(type.settings, &formatSetting) == 0) return;
    settings.set(formatSetting.name, {format});
  };
  setFormat(manifest_.format);
  const std::string name(type.name);
  if (const auto own = manifest_.defaults.find(name); own != manifest_.defaults.end()) {
    own->second.applyTo(settings, target);
  }
  setFormat(project_.format);
  if (const auto flags = project_.settings.find(name); flags != project_.settings.end()) {
    settings.overrideWith(flags->second);
  }
  return settings;
}

void Plan::addList(const ManifestList& list, SourceTree& tree) {
  const AssetType& type = *findAssetType(types_, list.type);
  const ListedSources listed = sourcesOf(list, tree);
  for (const ManifestEntry* glob : listed.globsWithoutMatch) {
    diagnostics.push_back(noMatchWarning.at({manifest_.path, glob->line, glob->column},
                                            fmt::format("'{}' matches no file", glob->path),
                                            tree.describeRoots()));
  }
  for (const auto& [source, entry] : listed.sources) addEntry(type, *entry, source);
}

void Plan::addOnly(const Job& only, SourceTree& tree) {
  const AssetType* type = findAssetType(types_, only.type);
  const ManifestEntry* lender = nullptr;
  for (const ManifestList& list : manifest_.lists) {
    const AssetType* listed = findAssetType(types_, list.type);
    if (listed->inspector == nullptr) continue;
    for (const auto& [source, entry] : sourcesOf(list, tree).sources) {
      if (!isSameName(source, only.source) || (lender != nullptr && !isGlob(lender->path)))
        continue;
      type = listed;
      lender = entry;
    }
  }
  ManifestEntry entry = lender != nullptr ? *lender : ManifestEntry();
  Settings own = only.settings;
  own.set(targetsSetting.name, {nameOf(only.target)});
  if (std::ranges::count(type->settings, &formatSetting) > 0)
    own.set(formatSetting.name, {std::string(formatSetting.fallback)});
  entry.settings.byTarget.emplace_back(only.target, std::move(own));
  addEntry(*type, entry, only.source);
}

// The sources are dealt out in turn, by type and name. All of one source's targets stay together,
// since they share work.
void Plan::keepShare(Shard shard) {
  std::map<std::pair<std::string_view, std::string>, std::vector<std::size_t>> bySource;
  for (const Task& task : tasks_)
    bySource[{task.job.type, nameKeyOf(task.job.source)}].push_back(task.index);
  std::size_t turn = 0;
  for (const auto& [source, indices] : bySource) {
    if (turn++ % shard.count != shard.number) ofOtherShards_.insert(indices.begin(), indices.end());
  }
  std::erase_if(ready_, [&](const Task* task) { return ofOtherShards_.contains(task->index); });
}

bool Plan::mayLackItsLender(const Task& task) const { return isShard() && lacksArguments(task); }

void Plan::addEntry(const AssetType& type, const ManifestEntry& entry, const std::string& source) {
  for (const Target target : targets_) {
    Job job{std::string(type.name), source, defaultsFor(type, target), target};
    entry.settings.applyTo(job.settings, target);
    const Words* only = job.settings.find(targetsSetting.name);
    if (only != nullptr && std::ranges::count(*only, nameOf(target)) == 0) continue;
    Task task = makeTask(type, std::move(job));
    task.asker.location = {{}, entry.line, entry.column};
    claim(std::move(task), nullptr);
  }
}

// A part's file is built with the settings of the entry for its whole source, if there is one.
Task Plan::taskOf(const AssetType& type, const Registration& registration) const {
  const auto over = [&](Settings weaker, std::string part) {
    Job job = registration.job;
    weaker.overrideWith(job.settings);
    job.settings = std::move(weaker);
    job.part = std::move(part);
    return makeTask(type, std::move(job));
  };
  const std::string& part = registration.job.part;
  Task task = over(defaultsFor(type, registration.job.target), part);
  if (part.empty() || !task.makesFile) return task;
  const Task* whole = find(over(task.job.settings, {}).key);
  const bool isListed = whole != nullptr && whole->type == &type && whole->asker.task == nullptr &&
                        isSameName(whole->job.source, task.job.source);
  return isListed ? over(whole->job.settings, part) : task;
}

// A registration cares only for its own settings, so it is content with a listed job that has more.
const Task* Plan::claim(Task task, const Settings* ownSettings) {
  const auto found = byKey_.find(task.key);
  if (found == byKey_.end()) {
    if (task.makesFile && !checkPortable(task)) return nullptr;
    task.index = tasks_.size();
    Task& added = tasks_.emplace_back(std::move(task));
    byKey_.emplace(added.key, &added);
    if (lacksArguments(added)) {
      withoutArguments_.insert(added.index);
    } else {
      ready_.push_back(&added);
    }
    return &added;
  }
  Task& first = *found->second;
  const Settings merged = withArgumentsOf(task, first);
  Settings wanted = ownSettings == nullptr ? withArgumentsOf(first, task) : merged;
  if (ownSettings != nullptr) wanted.overrideWith(*ownSettings);
  // The keys are the same, so the outputs are, however they are spelt.
  wanted.erase(outputSetting.name);
  if (const Words* output = merged.find(outputSetting.name))
    wanted.set(outputSetting.name, *output);
  wanted.dropDefaults(task.type->settings);
  if (first.job.type != task.job.type || first.job.part != task.job.part ||
      !isSameName(first.job.source, task.job.source) || wanted != merged) {
    reportConflict(first, task);
    return nullptr;
  }

  first.job.settings = merged;
  if (!lacksArguments(first) && withoutArguments_.erase(first.index) > 0) {
    ofOtherShards_.erase(first.index);  // Its own shard may not know these arguments.
    ready_.push_back(&first);
  }
  first.otherAskers.push_back(std::move(task.asker));
  return &first;
}

bool Plan::checkPortable(const Task& task) {
  std::string fault = whyNotPortable(task.key);
  if (fault.empty() && !(isAscii(task.key) && unicodeKeys_.empty())) {
    const std::string folded = nameKeyOf(task.key);
    const auto twin = unicodeKeys_.find(folded);
    if (const Task* other = find(twin == unicodeKeys_.end() ? folded : twin->second)) {
      fault = fmt::format("Windows or macOS takes it for '{}'", other->runTimePath());
    } else if (folded != task.key) {
      unicodeKeys_.emplace(folded, task.key);
    }
  }
  if (fault.empty()) return true;
  diagnostics.push_back(errorAt(
      locationOf(task.asker),
      fmt::format("'{}' cannot be built to '{}': {}", task.job.source, task.runTimePath(), fault),
      "rename it, or give it an entry with an output of its own"));
  return false;
}

void Plan::reportConflict(const Task& first, const Task& second) {
  const Words* firstRole = first.job.settings.find(argumentsName);
  const Words* secondRole = second.job.settings.find(argumentsName);
  const bool hasTwoRoles = first.type == second.type && first.type->borrowsArguments &&
                           isSameName(first.job.source, second.job.source) &&
                           firstRole != nullptr && secondRole != nullptr &&
                           *firstRole != *secondRole;
  diagnostics.push_back(errorAt(
      locationOf(second.asker),
      hasTwoRoles ? fmt::format("the {} '{}' is used as both {} and {}", first.type->singular,
                                first.job.source, join(*firstRole, " "), join(*secondRole, " "))
                  : fmt::format("{} and {} would both be built to '{}'", describe(first),
                                describe(second), first.runTimePath()),
      fmt::format("the first is asked for at {}\nmake them the same, exclude one, or give one an "
                  "output of its own",
                  toString(locationOf(first.asker)))));
}

}  // namespace kiln::pipeline
