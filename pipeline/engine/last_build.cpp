#include "pipeline/engine/last_build.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

LastBuild::LastBuild(const Project& project, const Services& services)
    : project_(project, services) {
  if (!project_.plan) {
    throw Failure(
        *std::ranges::find(project_.loaded.diagnostics, Severity::Error, &Diagnostic::severity));
  }
  Plan& plan = *project_.plan;
  // NOLINTNEXTLINE(modernize-loop-convert): the plan grows as it is walked.
  for (std::size_t index = 0; index < plan.tasks().size(); ++index) {
    const Task& task = plan.tasks()[index];
    const auto run = lastRunOf(task);
    if (!run) continue;
    for (const Registration& registration : run->record.registrations) plan.add(registration, task);
    for (const Use& use : run->record.uses) plan.add(use, task);
  }
}

std::optional<Run> LastBuild::lastRunOf(const Task& task) const {
  Run run;
  const std::string key = hasFailed(task) ? failureKeyOf(task.key) : task.key;
  if (project_.state.read(key, run) != BuildState::Found::Run) return std::nullopt;
  return run;
}

std::optional<Run> LastBuild::wholeRunOf(const Task& task) const {
  auto run = lastRunOf(task);
  if (!run) return run;
  JobRecord& record = run->record;
  const auto helpersRecord = [&](const Registration& registration) {
    const Task* helper = taskOf(registration);
    return helper != nullptr && helper->isHelper() ? lastRunOf(*helper).value_or(Run()).record
                                                   : JobRecord();
  };
  for (const Use& use : record.uses) {
    if (use.wanted == Wanted::Parts)
      std::ranges::move(helpersRecord(use.producer).lookups, std::back_inserter(record.lookups));
  }
  for (const Registration& registration : std::vector(record.registrations))
    std::ranges::move(helpersRecord(registration).registrations,
                      std::back_inserter(record.registrations));
  return run;
}

const Task* LastBuild::taskOf(const Registration& registration) const {
  return plan().find(plan().keyOf(registration).value_or(""));
}

bool LastBuild::hasFailed(const Task& task) const {
  return project_.state.has(failureKeyOf(task.key));
}

ReadyOutput LastBuild::outputFor(const Use& use) const {
  const std::string key = plan().keyOf(use.producer).value_or("");
  ReadyOutput output{use.producer.job, use.wanted};
  const BuildState& state = project_.state;
  if (use.wanted == Wanted::File) {
    output.path = project_.outputs.pathOf(key);
  } else {
    output.summary = state.summaryOf(key, state.has(failureKeyOf(key)) || !state.has(key));
  }
  return output;
}

std::vector<const Task*> LastBuild::find(const std::string& asset) {
  Disk& disk = project_.services.disk;
  const std::string written = lowerCase(composed(tidyPath(withForwardSlashes(asset))));
  const std::string real = disk.is(FileKind::File, asset) ? disk.realPath(asset) : "";
  const auto isTheFile = [&](const std::string& path) {
    return disk.is(FileKind::File, path) && disk.realPath(path) == real;
  };
  const auto matches = [&](const Task& task) {
    if (isSameName(task.job.source, written)) return true;
    if (!task.makesFile) return false;
    const std::string_view runTime = task.runTimePath();
    if (written == task.key || written == runTime || runTimePath(written) == runTime) return true;
    if (real.empty()) return false;
    const auto source = isSameName(fileNameOf(task.job.source), fileNameOf(real))
                            ? project_.tree.find(task.job.source)
                            : std::nullopt;
    return (source && isTheFile(project_.tree.diskPath(source->projectPath))) ||
           (real.ends_with(task.key) && isTheFile(project_.outputs.pathOf(task.key)));
  };

  std::vector<const Task*> found;
  std::vector<std::string_view> sources;
  for (const Task& task : plan().tasks()) {
    if (matches(task)) found.push_back(&task);
    sources.emplace_back(task.job.source);
  }
  if (std::ranges::any_of(found, &Task::makesFile)) {
    std::erase_if(found, [&](const Task* task) {
      return task->kind->makesParts || (!task->makesFile && !hasFailed(*task));
    });
  }
  // A file that is no asset may still be read by one, as an atlas reads its images.
  const auto isRead = [&](const Lookup& it) {
    return it.contents && (isSameName(it.path, written) || isSameName(it.found, written));
  };
  if (!found.empty()) return found;
  for (const Task& task : plan().tasks()) {
    if (const auto run = wholeRunOf(task); run && std::ranges::any_of(run->record.lookups, isRead))
      found.push_back(&task);
  }
  if (!found.empty()) return found;
  const auto likely = likelyName(asset, sources);
  fail({}, fmt::format("the project has no asset '{}'", asset),
       likely ? fmt::format("did you mean '{}'?", *likely)
              : "name a source or a built file; one that another asset registers is known after a "
                "build");
}

}  // namespace kiln::pipeline
