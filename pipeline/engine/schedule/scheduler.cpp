#include "pipeline/engine/schedule/scheduler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"
#include "pipeline/engine/schedule/failure_report.hpp"

namespace kiln::pipeline {
namespace {

// So many are judged at a time, which also keeps a small project on one thread.
constexpr std::size_t tasksPerRun = 64;
constexpr std::size_t longestCycleShown = 20;
// A failure may have been the disk's. But to try a slow one again would hold up every save.
constexpr std::int64_t longestRetry = 1'000'000;  // In microseconds.

bool hasConsequences(const JobRecord& record) {
  return !record.uses.empty() || !record.registrations.empty() || !record.diagnostics.empty();
}

Product productIn(const Run& run) { return {run.output, run.outputSize, run.record.count}; }

// The record keeps its warnings as they were raised, since the policy may change.
bool fails(std::vector<Diagnostic> diagnostics, const Words& warningPolicy) {
  applyWarningPolicy(warningPolicy, diagnostics);
  return hasErrors(diagnostics);
}

bool sharesWork(const Task& a, const Task& b) {
  return a.type == b.type && a.type->sharesWork && a.job.source == b.job.source &&
         a.job.part == b.job.part;
}

void gatherSharers(std::vector<const Task*>& tasks) {
  const auto sharers = std::stable_partition(
      tasks.begin(), tasks.end(), [](const Task* task) { return !task->type->sharesWork; });
  std::ranges::stable_sort(sharers, tasks.end(), std::less(), [](const Task* task) {
    return std::tie(task->job.type, task->job.source, task->job.part);
  });
}

}  // namespace

Scheduler::Scheduler(LoadedProject& project)
    : project_(project),
      plan_(*project.plan),
      warningPolicy_(project.loaded.manifest->warnings),
      dirtyCheck_(project.state, project.tree),
      publisher_(project,
                 [this](const Task& task, const Diagnostic* fault) { published(task, fault); }) {}

bool Scheduler::runAll() {
  try {
    for (Tasks round = nextRound(); !round.empty(); round = nextRound()) runRound(round);
  } catch (const Interrupted&) {
    publisher_.flush();
    return false;
  }
  failCycles();
  return true;
}

void Scheduler::reopen(Tasks tasks) {
  for (const Task& task : plan_.tasks()) {
    Progress& progress = progressOf(task);
    if (progress.status == Status::Built) progress.status = Status::UpToDate;
    if (hasFailed(task) && progress.details->run.microseconds < longestRetry)
      tasks.push_back(&task);
  }
  reopened_.clear();
  startedCount_ = finishedCount_ = 0;
  while (!tasks.empty()) {
    const Task& task = *tasks.back();
    tasks.pop_back();
    if (progressOf(task).status == Status::New) continue;
    reopened_.emplace_back(&task, asksOf(task));
    progressOf(task) = {};
    due_.push_back(&task);
    for (const Asker& asker : task.askers()) {
      if (asker.task != nullptr && std::ranges::count(producersOf(*asker.task), &task) > 0)
        tasks.push_back(asker.task);
    }
  }
  std::ranges::sort(due_, {}, &Task::index);
}

Scheduler::Tasks Scheduler::reopened() const {
  Tasks tasks;
  for (const auto& [task, asks] : reopened_) tasks.push_back(task);
  return tasks;
}

bool Scheduler::planHolds() const {
  return waiting_.empty() && std::ranges::all_of(reopened_, [&](const auto& task) {
           return asksOf(*task.first) == task.second;
         });
}

std::string Scheduler::asksOf(const Task& task) const {
  const auto& details = progress_[task.index].details;
  WireWriter asks;
  if (!details) return {};
  const JobRecord& record = details->run.record;
  for (const Producer& producer : details->producers) asks(producer.output.job);
  for (const Use& use : record.uses) asks(use.producer.origin);
  // What a job registered before it failed is not in the plan.
  if (!hasFailed(task) && !record.registrations.empty()) asks(record.registrations);
  return std::move(asks.bytes);
}

const Product* Scheduler::productOf(const Task& task) const {
  return task.makesFile && !hasFailed(task) ? &progress_[task.index].product : nullptr;
}

Scheduler::Tasks Scheduler::producersOf(const Task& task) const {
  Tasks tasks;
  if (const auto& details = progress_[task.index].details) {
    for (const Producer& producer : details->producers) {
      if (producer.task != nullptr) tasks.push_back(producer.task);
    }
  }
  return tasks;
}

Scheduler::Tasks Scheduler::nextRound() {
  Tasks round = due_.empty() ? plan_.takeWave() : std::exchange(due_, {});
  std::erase_if(waiting_, [&](const Task* task) {
    const bool canGoOn = blockerOf(*task) == nullptr;
    if (canGoOn) round.push_back(task);
    return canGoOn;
  });
  return round.empty() ? plan_.takeLastWave() : round;
}

void Scheduler::runRound(const Tasks& round) {
  progress_.resize(plan_.tasks().size());
  inParallel(round.size(), tasksPerRun, project_.services.threadCount,
             [&](std::size_t begin, std::size_t end) {
               Run scratch;
               for (std::size_t i = begin; i < end; ++i) judge(*round[i], scratch);
             });

  running_.clear();
  for (const Task* task : round) advance(*task);
  gatherSharers(running_);
  startedCount_ += running_.size();
  project_.services.runner.run(project_.workspace, *this);
  publisher_.flush();

  // In the order of the plan, not of the jobs' ends.
  for (const Task* task : round) {
    const Progress& progress = progressOf(*task);
    if (!progress.details) continue;
    const JobRecord& record = progress.details->run.record;
    if (progress.status == Status::MustRun) {
      await(*task, record.awaited());
    } else if (progress.status == Status::UpToDate || progress.status == Status::Built) {
      for (const Registration& registration : record.registrations) plan_.add(registration, *task);
    }
  }
}

void Scheduler::judge(const Task& task, Run& scratch) {
  Progress& progress = progress_[task.index];
  if (progress.status != Status::New) return;
  DirtyReason verdict = dirtyCheck_.judge(
      task.key, task.job, task.makesFile ? project_.outputs.pathOf(task.key) : "", scratch);
  progress.product = productIn(scratch);
  if (!verdict.reason.empty()) {
    progress.details = std::make_unique<Details>(Details{{.reason = std::move(verdict.reason)}});
  } else if (verdict.learntStamps || hasConsequences(scratch.record)) {
    std::string reason = std::exchange(scratch.reason, {});
    progress.details = std::make_unique<Details>(Details{.run = std::exchange(scratch, {}),
                                                         .storedReason = std::move(reason),
                                                         .learntStamps = verdict.learntStamps});
  } else {
    progress.status = Status::UpToDate;
  }
}

// The outputs that a job used are followed one by one. Once one differs, the job may no longer want
// the rest, and they must not be built for it.
void Scheduler::advance(const Task& task) {
  Progress& progress = progressOf(task);
  if (progress.status == Status::UpToDate || !collectAll(task)) return;
  Details& details = *progress.details;
  Run& run = details.run;
  if (!run.reason.empty()) {
    progress.status = Status::MustRun;
    running_.push_back(&task);
  } else if (details.producers.size() < run.record.uses.size()) {
    await(task, std::span(run.record.uses).subspan(details.producers.size(), 1));
  } else {
    run.reason = details.storedReason;
    if (details.learntStamps) project_.state.put(task.key, run);
    progress.status =
        fails(run.record.diagnostics, warningPolicy_) ? Status::Failed : Status::UpToDate;
  }
}

// False if the task has failed for want of one.
bool Scheduler::collectAll(const Task& task) {
  Details& details = *progressOf(task).details;
  Run& run = details.run;
  for (std::size_t& at = details.collectedCount; at < details.producers.size(); ++at) {
    Producer& producer = details.producers[at];
    const std::string& source = producer.output.job.source;
    const auto contents = collect(producer);
    if (!contents) {
      failForWantOf(task, producer);
      return false;
    }
    if (run.reason.empty() && run.record.uses[at].contents != contents) {
      run.reason = producer.output.summary
                       ? fmt::format("what it needs to know of '{}' changed", source)
                       : fmt::format("'{}' came out different", producer.task->key);
    }
  }
  return true;
}

void Scheduler::await(const Task& task, std::span<const Use> uses) {
  Progress& progress = progressOf(task);
  progress.status = Status::Waiting;
  for (const Use& use : uses) {
    Producer producer{{use.producer.job}, plan_.add(use, task)};
    if (use.isOfSummary) producer.output.summary.emplace();
    progress.details->producers.push_back(std::move(producer));
  }
  waiting_.push_back(&task);
}

const Task* Scheduler::blockerOf(const Task& task) {
  const Details& details = *progressOf(task).details;
  for (const Producer& producer : std::span(details.producers).subspan(details.collectedCount)) {
    if (!isOver(producer.task)) return producer.task;
  }
  return nullptr;
}

std::optional<Hash> Scheduler::collect(Producer& producer) {
  const Task* task = producer.task;
  const bool hasFailed = task == nullptr || progressOf(*task).status == Status::Failed;
  if (auto& summary = producer.output.summary) {
    if (task != nullptr) *summary = project_.state.summaryOf(task->key, hasFailed);
    return summary->hash();
  }
  if (hasFailed) return std::nullopt;
  producer.output.path = project_.outputs.pathOf(task->key);
  return progressOf(*task).product.hash;
}

// The error is kept for `kiln why` and the report. A build shows it only if it hides the cause.
void Scheduler::failForWantOf(const Task& task, const Producer& producer) {
  const Task* other = producer.task;
  std::string cause = other != nullptr ? progressOf(*other).details->failedSource : "";
  if (cause.empty() && (other == nullptr || !plan_.mayLackItsLender(*other)))
    cause = producer.output.job.source;
  progressOf(task).details->failedSource = std::move(cause);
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
}

// Nothing can run, so whatever still waits is in a cycle, or behind one.
void Scheduler::failCycles() {
  std::map<const Task*, const Task*> blockers;
  for (const Task* task : waiting_) blockers[task] = blockerOf(*task);
  for (const Task* task : waiting_) {
    Tasks chain;
    std::vector<std::string_view> names;
    for (const Task* link = task;; link = blockers.at(link)) {
      names.emplace_back(chain.size() < longestCycleShown ? std::string_view(link->job.source)
                                                          : "...");
      if (chain.size() == longestCycleShown || std::ranges::count(chain, link) > 0) break;
      chain.push_back(link);
    }
    failWith(*task,
             errorAt({}, fmt::format("assets need each other in a cycle: {}", join(names, " -> ")),
                     "let one of them only register the next, which does not wait for it"));
  }
}

Scheduler::Progress& Scheduler::progressOf(const Task& task) {
  if (task.index >= progress_.size()) progress_.resize(plan_.tasks().size());
  return progress_[task.index];
}

Request Scheduler::request(std::size_t index) const {
  const Task& task = *running_[index];
  Request request{task.job, task.makesFile};
  for (const Producer& producer : progress_[task.index].details->producers) {
    request.outputs.push_back(producer.output);
  }
  request.followsOn = index > 0 && sharesWork(*running_[index - 1], task);
  return request;
}

void Scheduler::finish(std::size_t index, Response response) {
  const Task& task = *running_[index];
  Progress& progress = progressOf(task);
  Run& run = progress.details->run;
  const bool isWaiting = !response.record.awaited().empty();
  run = {task.job,
         std::move(run.reason),
         std::move(response.record),
         response.output,
         response.outputSize,
         response.microsecondsSaved.value_or(response.timing.duration)};
  progress.isFromCache = response.microsecondsSaved.has_value();
  progress.product = productIn(run);
  project_.services.observer.ran(task.job, response.timing);
  ++finishedCount_;
  if (fails(run.record.diagnostics, warningPolicy_)) {
    markFailed(task);
  } else if (!isWaiting) {
    publisher_.add(task, run, std::move(response.stagedFile));
  }
}

void Scheduler::tick(std::size_t running) {
  publisher_.tick();
  project_.services.observer.progress(finishedCount_, startedCount_, running_[running]->job.source);
}

void Scheduler::published(const Task& task, const Diagnostic* fault) {
  if (fault != nullptr) return failWith(task, *fault);
  Progress& progress = progressOf(task);
  progress.status = Status::Built;
  const Run& run = progress.details->run;
  if (task.makesFile) project_.services.observer.built(task.key, run.reason, progress.isFromCache);
  if (!hasConsequences(run.record)) progress.details.reset();
}

void Scheduler::addTo(BuildReport& report) {
  report.removed += publisher_.takeRemovedCount();
  FailureReport messages;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const Task& task = plan_.tasks()[index];
    const Progress& progress = progress_[index];
    if (progress.status == Status::Failed && plan_.mayLackItsLender(task)) continue;
    (progress.isFromCache ? report.fromCache : report.built) +=
        task.makesFile && progress.status == Status::Built ? 1 : 0;
    report.upToDate += task.makesFile && progress.status == Status::UpToDate ? 1 : 0;
    report.failed += progress.status == Status::Failed ? 1 : 0;
    if (!progress.details || progress.status < Status::UpToDate) continue;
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
