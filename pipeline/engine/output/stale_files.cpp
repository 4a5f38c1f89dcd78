#include "pipeline/engine/output/stale_files.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

using Keys = std::set<std::string, std::less<>>;

void keepWhatItRefersTo(const std::string& key, const LoadedProject& project, Keys& kept) {
  Run run;
  for (std::vector left{key}; !left.empty();) {
    const bool hasRun = project.state.read(left.back(), run) == BuildState::Found::Run;
    left.pop_back();
    if (!hasRun) continue;
    for (const Use& use : run.record.uses) run.record.registrations.push_back(use.producer);
    for (const Registration& registration : run.record.registrations) {
      const auto other = project.plan->keyOf(registration);
      if (other && kept.insert(*other).second) left.push_back(*other);
    }
  }
}

}  // namespace

std::size_t removeStaleFiles(LoadedProject& project, std::span<const FailedTask> failures) {
  Keys kept;
  std::vector<std::string_view> stale;
  for (const auto& [task, sourceIsGone] : failures) {
    kept.insert(failureKeyOf(task->key));
    if (sourceIsGone) {
      if (project.state.has(task->key)) stale.emplace_back(task->key);
    } else {
      keepWhatItRefersTo(task->key, project, kept);
    }
  }
  const Plan& plan = *project.plan;
  const bool hasRefusedEntries = hasErrors(project.loaded.diagnostics);
  for (const std::string_view key : project.state.keys()) {
    if (plan.find(key) != nullptr || kept.contains(key)) continue;
    if (hasRefusedEntries && !key.starts_with(failureKeyOf(""))) continue;
    const bool isShared =
        key.starts_with(sharedKeyPrefix) || key.starts_with(failureKeyOf(sharedKeyPrefix));
    if (isShared || isKeyOf(plan.targets(), key)) stale.push_back(key);
  }
  return project.outputs.remove(std::move(stale), project.services.observer);
}

std::vector<Diagnostic> warnOfStrayFiles(LoadedProject& project, bool hasFailures) {
  if (hasErrors(project.loaded.diagnostics)) return {};
  std::vector<std::string> strays;
  for (const Target target : project.plan->targets()) {
    TargetFolder& folder = project.outputs.claimed(target);
    if (!folder.mayHoldStrays()) continue;
    const std::string data = joinPath(nameOf(target), dataFolderName);
    for (const std::string& file : project.services.disk.filesBelow(project.outputs.pathOf(data))) {
      const std::string key = joinPath(data, file);
      if (!project.state.has(key) && project.plan->find(key) == nullptr) {
        strays.push_back(project.outputs.pathOf(key));
      }
    }
    folder.settle(!hasFailures);
  }
  if (strays.empty()) return {};
  return {describeStrayFiles(strays)};
}

Diagnostic describeStrayFiles(const std::vector<std::string>& paths) {
  constexpr std::size_t mostNamed = 100;
  const std::size_t named = std::min(paths.size(), mostNamed);
  return strayFilesWarning.at(
      {},
      fmt::format("Kiln has no record of making {}, and keeps: {}{}",
                  counted(paths.size(), "file", "files"), join(std::span(paths).first(named), ", "),
                  named < paths.size() ? ", ..." : ""),
      "delete those that are not yours");
}

}  // namespace kiln::pipeline
