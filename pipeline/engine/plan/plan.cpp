#include "pipeline/engine/plan/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxRegisteredJobs = 2'000'000;

Settings withArgumentsOf(const Task& lender, const Task& borrower) {
  Settings settings = borrower.job.settings;
  const Words* arguments = lender.job.settings.find(argumentsName);
  if (arguments != nullptr && borrower.lacksArguments()) settings.set(argumentsName, *arguments);
  return settings;
}

}  // namespace

Plan::Plan(const Manifest& manifest, const Project& project, SourceTree& tree)
    : manifest_(manifest),
      project_(project),
      types_(manifest.userTypes),
      targets_(project.targets.empty() ? manifest.targets : project.targets) {
  requireKnownSettings();
  std::size_t entryCount = 0;
  for (const ManifestList& list : manifest.lists) entryCount += list.entries.size();
  byKey_.reserve(entryCount * targets_.size());
  if (project.only) {
    addOnly(*project.only, tree);
  } else {
    for (const ManifestList& list : manifest.lists) addList(list, tree);
  }
  listedCount_ = tasks_.size();
  if (project.shard) keepShare(*project.shard);
}

const Task* Plan::add(const Registration& registration, const Task& asker) {
  const Location origin = locationOf({&asker, registration.origin});
  const AssetType* type = types_.typeOf(registration.job);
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
  task.asker = {&asker, registration.origin};
  Task* claimed = claim(std::move(task), &registration.job.settings);
  dependsOnOrder_ |= claimed == nullptr;
  if (claimed != nullptr) asks_[asker.index].emplace_back(claimed, registration.origin);
  return claimed;
}

const Task* Plan::add(const Use& use, const Task& asker) {
  const std::size_t faultCount = diagnostics.size();
  const Task* added = add(use.producer, asker);
  if (use.wanted == Wanted::Summary) diagnostics.resize(faultCount);
  if (added != nullptr && ofOtherShards_.erase(added->index) > 0 &&
      !withoutArguments_.contains(added->index))
    ready_.push_back(added);
  return added;
}

std::vector<const Task*> Plan::takeHeld() {
  std::erase_if(withoutArguments_, [&](std::size_t index) {
    if (!ofOtherShards_.contains(index)) ready_.push_back(&tasks_[index]);
    return !ofOtherShards_.contains(index);
  });
  return takeNew();
}

void Plan::settleOrder() {
  order_.clear();
  std::vector<bool> isPlaced(tasks_.size());
  for (Task& task : tasks_) {
    std::erase_if(task.otherAskers, [](const Asker& asker) { return asker.task != nullptr; });
    isPlaced[task.index] = task.index < listedCount_;
    if (isPlaced[task.index]) order_.push_back(&task);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the order grows as it is walked.
  for (std::size_t at = 0; at < order_.size(); ++at) {
    const auto asks = asks_.find(order_[at]->index);
    if (asks == asks_.end()) continue;
    for (const auto& [task, location] : asks->second) {
      if (isPlaced[task->index]) {
        task->otherAskers.push_back({order_[at], location});
      } else {
        task->asker = {order_[at], location};
        isPlaced[task->index] = true;
        order_.push_back(task);
      }
    }
  }
}

std::optional<std::string> Plan::keyOf(const Registration& registration) const {
  const AssetType* type = types_.typeOf(registration.job);
  if (type == nullptr) return std::nullopt;
  return taskOf(*type, registration).key;
}

const Task* Plan::find(std::string_view key) const {
  const auto found = byKey_.find(key);
  return found == byKey_.end() ? nullptr : found->second;
}

Location Plan::locationOf(const Asker& asker) const {
  const Asker* placed = &asker;
  while (placed->task != nullptr && placed->location.path.empty()) placed = &placed->task->asker;
  Location location = placed->location;
  if (placed->task == nullptr) location.path = manifest_.path;
  return location;
}

std::vector<Diagnostic> Plan::toShow(std::vector<Diagnostic> raised, const Task& task) const {
  applyWarningPolicy(manifest_.warnings, raised);
  for (Diagnostic& diagnostic : raised) {
    if (diagnostic.location.path.empty()) diagnostic.location = locationOf(task.asker);
  }
  return raised;
}

bool Plan::mayLackItsLender(const Task& task) const { return isShard() && task.lacksArguments(); }

// A file with a tag is built with the settings of the entry for its whole source, if there is one.
// Where settings choose a type's extension, the entry is looked up under each, and for every job.
Task Plan::taskOf(const AssetType& type, const Registration& registration) const {
  const Job& asked = registration.job;
  const auto over = [&](Settings weaker) {
    Job job = asked;
    weaker.overrideWith(job.settings);
    job.settings = std::move(weaker);
    return makeTask(type, std::move(job));
  };
  Task task = over(asked.target == noTarget ? Settings() : defaultsFor(type, asked.target));
  const bool hasOneExtension = type.builtExtensions.empty();
  if (asked.target == noTarget || (hasOneExtension && (asked.tag.empty() || !task.makesFile)))
    return task;
  const std::string key =
      makeTask(type, {asked.type, asked.source, task.job.settings, asked.target}).key;
  Words keys{key};
  for (const std::string_view extension : split(type.builtExtensions, ' '))
    keys.push_back(replaceExtension(key, extension));
  for (const std::string& each : keys) {
    const Task* whole = find(each);
    if (whole != nullptr && whole->type == &type && whole->asker.task == nullptr &&
        isSameName(whole->job.source, task.job.source))
      return over(whole->job.settings);
  }
  return task;
}

// A registration cares only for its own settings, so it is content with an earlier job that has
// more.
Task* Plan::claim(Task task, const Settings* ownSettings) {
  const auto found = byKey_.find(task.key);
  if (found == byKey_.end()) {
    if (task.makesFile && !checkPortable(task)) return nullptr;
    task.index = tasks_.size();
    Task& added = tasks_.emplace_back(std::move(task));
    byKey_.emplace(added.key, &added);
    if (added.lacksArguments()) {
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
  if (first.type != task.type || first.kind != task.kind || first.job.tag != task.job.tag ||
      first.job.payload != task.job.payload || !isSameName(first.job.source, task.job.source) ||
      wanted != merged) {
    reportConflict(first, task);
    return nullptr;
  }

  dependsOnOrder_ |= first.asker.task != nullptr && first.job != task.job;
  first.job.settings = merged;
  if (!first.lacksArguments() && withoutArguments_.erase(first.index) > 0) {
    ofOtherShards_.erase(first.index);  // Its own shard may not know these arguments.
    ready_.push_back(&first);
  }
  first.otherAskers.push_back(std::move(task.asker));
  return &first;
}

}  // namespace kiln::pipeline
