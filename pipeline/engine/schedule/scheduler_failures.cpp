// How a task fails, and what a build then reports.
#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/schedule/failure_report.hpp"
#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t longestCycleShown = 20;

}  // namespace

// The error is kept for `kiln why` and the report. A build prints the producer's error in its
// place, unless that error is left to another shard.
void Scheduler::failForWantOf(const Task& task, const Producer& producer) {
  const Task* other = producer.task;
  std::string cause = other != nullptr ? progressOf(*other).details->failedSource : "";
  if (cause.empty() && (other == nullptr || !plan_.mayLackItsLender(*other)))
    cause = producer.output.job.source;
  progressOf(task).details->failedSource = std::move(cause);
  progressOf(task).details->hasFailedImport = producer.output.wanted == Wanted::Parts;
  if (producer.output.wanted == Wanted::Parts && other != nullptr) {
    const auto& raised = progressOf(*other).details->run.record.diagnostics;
    const auto error = std::ranges::find(raised, Severity::Error, &Diagnostic::severity);
    if (error != raised.end()) return failWith(task, *error);
  }
  failWith(task, errorAt({}, fmt::format("'{}' needs '{}', which {}", task.job.source,
                                         producer.output.job.source,
                                         other != nullptr ? "has failed" : "cannot be built")));
}

void Scheduler::failWith(const Task& task, Diagnostic error) {
  progressOf(task).details->run.record.diagnostics.push_back(std::move(error));
  markFailed(task);
}

void Scheduler::markFailed(const Task& task) {
  Progress& progress = progressOf(task);
  progress.status = Status::Failed;
  Run& run = progress.details->run;
  run.job = task.job;
  if (run.reason.empty()) run.reason = "an asset that it needs failed";
  project_.state.put(failureKeyOf(task.key), run);
  stopped_.push_back(&task);
}

// Nothing can run, so whatever still waits is in a cycle, or behind one.
void Scheduler::failCycles() {
  std::map<const Task*, const Task*> blockers;
  Tasks waiting = plan_.inOrder();
  std::erase_if(waiting,
                [&](const Task* task) { return progressOf(*task).status != Status::Waiting; });
  hasCycle_ = !waiting.empty();
  for (const Task* task : waiting) {
    for (const Task* waiter : progressOf(*task).waiters) blockers[waiter] = task;
  }
  for (const Task* task : waiting) {
    Tasks chain;
    std::vector<std::string_view> names;
    for (const Task* link = task;; link = blockers.at(link)) {
      names.emplace_back(chain.size() < longestCycleShown ? std::string_view(link->job.source)
                                                          : "...");
      if (chain.size() == longestCycleShown || std::ranges::count(chain, link) > 0) break;
      chain.push_back(link);
    }
    failWith(
        *task,
        errorAt({}, fmt::format("assets need each other in a cycle: {}", join(names, " -> ")),
                "take one link out; a Lua builder can register an asset without waiting for it"));
  }
}

void Scheduler::addTo(BuildReport& report) {
  report.removed += publisher_.takeRemovedCount();
  FailureReport messages;
  for (const Task* next : plan_.inOrder()) {
    const Task& task = *next;
    const Progress& progress = progress_[task.index];
    if (progress.status == Status::Failed && plan_.mayLackItsLender(task)) continue;
    (progress.isFromCache ? report.fromCache : report.built) +=
        task.makesFile && progress.status == Status::Built ? 1 : 0;
    report.upToDate += task.makesFile && progress.status == Status::UpToDate ? 1 : 0;
    // An import fails with the assets that need it, and only they are counted.
    report.failed += progress.status == Status::Failed && !task.kind->makesParts ? 1 : 0;
    if (!progress.details || progress.status < Status::UpToDate ||
        progress.details->hasFailedImport)
      continue;
    if (const std::string& cause = progress.details->failedSource; !cause.empty()) {
      messages.addWaiting(task, cause);
    } else {
      messages.add(task, plan_.toShow(progress.details->run.record.diagnostics, task));
    }
  }
  std::ranges::move(std::move(messages).finish(), std::back_inserter(report.diagnostics));
}

std::vector<FailedTask> Scheduler::failures() const {
  std::vector<FailedTask> failed;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    if (progress_[index].status != Status::Failed) continue;
    const Task& task = plan_.tasks()[index];
    const bool sourceIsGone = std::ranges::any_of(
        progress_[index].details->run.record.lookups, [&](const Lookup& lookup) {
          return lookup.path == task.job.source && !lookup.onlyRoot && lookup.found.empty();
        });
    failed.push_back({&task, sourceIsGone});
  }
  return failed;
}

}  // namespace kiln::pipeline
