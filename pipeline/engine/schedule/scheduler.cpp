#include "pipeline/engine/schedule/scheduler.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/schedule/shared_runs.hpp"

namespace kiln::pipeline {
namespace {

// Each thread judges this many tasks at a time, so a small project stays on one thread.
constexpr std::size_t tasksPerSlice = 64;

// With more new tasks than this, asking for each source's size costs more than a good order saves.
constexpr std::size_t mostTasksToMeasure = 2000;

// The state has this note while the plan depends on the order of its tasks.
constexpr std::string_view lockstepKey = "lockstep";

bool hasConsequences(const JobRecord& record) {
  return !record.uses.empty() || !record.registrations.empty() || !record.diagnostics.empty();
}

Product productIn(const Run& run) { return {run.output, run.outputSize, run.record.count}; }

std::string describeChange(const ReadyOutput& output, const Task* producer) {
  switch (output.wanted) {
    case Wanted::Summary:
      return fmt::format("what it needs to know of '{}' changed", output.job.source);
    case Wanted::Parts: return fmt::format("its part of '{}' changed", output.job.source);
    case Wanted::File: break;
  }
  return fmt::format("'{}' came out different", producer->key);
}

// A job that has never run is judged by the size of its source.
std::int64_t guessMicroseconds(const Task& task, SourceTree& tree) {
  constexpr std::int64_t bytesPerMicrosecond = 20;
  try {
    const auto source = tree.find(task.job.source);
    const auto status =
        source ? tree.disk().status(tree.diskPath(source->projectPath)) : std::nullopt;
    return status ? static_cast<std::int64_t>(status->stamp.size) / bytesPerMicrosecond : 0;
  } catch (const Failure&) {
    return 0;  // The job will meet the same fault, and can place it.
  }
}

// The record keeps its warnings as they were raised, since the policy may change.
bool fails(std::vector<Diagnostic> diagnostics, const Words& warningPolicy) {
  applyWarningPolicy(warningPolicy, diagnostics);
  return hasErrors(diagnostics);
}

}  // namespace

Scheduler::Scheduler(LoadedProject& project)
    : project_(project),
      plan_(*project.plan),
      warningPolicy_(project.loaded.manifest->warnings),
      dirtyCheck_(project.state, project.tree),
      publisher_(project,
                 [this](const Task& task, const Diagnostic* fault) { published(task, fault); }),
      isInLockstep_(project.state.has(lockstepKey)) {}

bool Scheduler::runAll() {
  const bool isFirstRun = progress_.empty();
  bool isInterrupted = false;
  try {
    runUntilDone();
    if (isFirstRun && plan_.dependsOnOrder() && !isInLockstep_) startOverInLockstep();
  } catch (const Interrupted&) {
    publisher_.flush();
    isInterrupted = true;
  }
  progress_.resize(plan_.tasks().size());
  plan_.settleOrder();
  if (isInterrupted) return false;
  if (isFirstRun)
    plan_.dependsOnOrder() ? project_.state.putNote(lockstepKey, "yes")
                           : project_.state.erase(lockstepKey);
  failCycles();
  return true;
}

void Scheduler::runUntilDone() {
  started_.clear();
  leaders_.clear();
  summaries_.clear();
  finishedCount_ = 0;
  if (supply(true) > 0) project_.services.runner.run(project_.workspace, *this);
}

// The plan has turned out to depend on which job finished first, so it is made again in a fixed
// order. What the first attempt built is now up to date, but the report still counts it as built.
void Scheduler::startOverInLockstep() {
  std::map<std::string, bool> isFromCache;
  for (const Task& task : plan_.tasks()) {
    if (progressOf(task).status == Status::Built)
      isFromCache[task.key] = progressOf(task).isFromCache;
  }
  progress_.clear();
  project_.services.runner.refresh();
  project_.replan();
  isInLockstep_ = true;
  runUntilDone();
  for (const auto& [key, wasFromCache] : isFromCache) {
    const Task* task = plan_.find(key);
    if (task == nullptr || progressOf(*task).status != Status::UpToDate) continue;
    progressOf(*task).status = Status::Built;
    progressOf(*task).isFromCache = wasFromCache;
  }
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

std::size_t Scheduler::supply(bool isStarved) {
  const auto isIdle = [&] { return finishedCount_ == started_.size(); };
  if (isInLockstep_ && !isIdle()) return started_.size();
  if (isStarved || isIdle()) publisher_.flush();
  moveOn();
  while (isIdle() && (registerDeferred() || !(due_ = plan_.takeHeld()).empty())) moveOn();
  return started_.size();
}

void Scheduler::moveOn() {
  const std::size_t startedBefore = started_.size();
  while (!isInLockstep_ || started_.size() == startedBefore) {
    Tasks stopped = std::exchange(stopped_, {});
    std::ranges::sort(stopped, {}, [&](const Task* task) { return progress_[task->index].turn; });
    for (const Task* task : stopped) followUp(*task);

    Tasks tasks = plan_.takeNew();
    std::ranges::move(std::exchange(due_, {}), std::back_inserter(tasks));
    if (tasks.empty()) return;
    progress_.resize(plan_.tasks().size());
    inParallel(tasks.size(), tasksPerSlice, project_.services.threadCount,
               [&](std::size_t begin, std::size_t end) {
                 Run scratch;
                 for (std::size_t i = begin; i < end; ++i)
                   judge(*tasks[i], tasks.size() <= mostTasksToMeasure, scratch);
               });
    for (const Task* task : tasks) advance(*task);
  }
}

// A task that runs and one that is up to date take different numbers of steps to collect what they
// use. So lockstep adds no registration until every task has gone as far as it can.
bool Scheduler::registerDeferred() {
  Tasks tasks = std::exchange(deferred_, {});
  std::ranges::sort(tasks, {}, &Task::index);
  for (const Task* task : tasks) registerJobsOf(*task);
  return !tasks.empty();
}

void Scheduler::registerJobsOf(const Task& task) {
  for (const Registration& registration : progressOf(task).details->run.record.registrations)
    plan_.add(registration, task);
}

// Adds to the plan what the task asked for, and wakes the tasks that wait for it.
void Scheduler::followUp(const Task& task) {
  Progress& progress = progressOf(task);
  if (progress.status == Status::MustRun)
    return await(task, progress.details->run.record.awaited());
  if (progress.details && progress.status != Status::Failed)
    isInLockstep_ ? deferred_.push_back(&task) : registerJobsOf(task);
  std::ranges::move(std::exchange(progress.waiters, {}), std::back_inserter(due_));
}

void Scheduler::judge(const Task& task, bool measuresSource, Run& scratch) {
  Progress& progress = progress_[task.index];
  if (progress.status != Status::New) return;
  scratch.microseconds = 0;
  DirtyReason verdict =
      dirtyCheck_.judge(task.key, task.job, project_.outputs.fileOf(task), scratch);
  progress.product = productIn(scratch);
  if (!verdict.reason.empty()) {
    progress.details = std::make_unique<Details>(
        Details{.run = {.reason = std::move(verdict.reason)},
                .estimate = scratch.microseconds > 0 || !measuresSource
                                ? scratch.microseconds
                                : guessMicroseconds(task, project_.tree)});
  } else if (verdict.learntStamps || hasConsequences(scratch.record)) {
    std::string reason = std::exchange(scratch.reason, {});
    const std::int64_t estimate = scratch.microseconds;
    progress.details = std::make_unique<Details>(Details{.run = std::exchange(scratch, {}),
                                                         .estimate = estimate,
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
  progress.turn = turnCount_++;
  if (progress.status == Status::UpToDate) {
    if (!progress.waiters.empty()) stopped_.push_back(&task);
    return;
  }
  if (!collectAll(task)) return;
  Details& details = *progress.details;
  Run& run = details.run;
  if (!run.reason.empty()) {
    start(task);
  } else if (details.producers.size() < run.record.uses.size()) {
    await(task, std::span(run.record.uses).subspan(details.producers.size(), 1));
  } else {
    run.reason = details.storedReason;
    if (details.learntStamps) project_.state.put(task.key, run);
    progress.status =
        fails(run.record.diagnostics, warningPolicy_) ? Status::Failed : Status::UpToDate;
    stopped_.push_back(&task);
  }
}

// False if the task must wait for a producer, or has failed for want of one.
bool Scheduler::collectAll(const Task& task) {
  Details& details = *progressOf(task).details;
  Run& run = details.run;
  for (std::size_t& at = details.collectedCount; at < details.producers.size(); ++at) {
    Producer& producer = details.producers[at];
    if (!isOver(producer.task)) {
      waitFor(*producer.task, task);
      return false;
    }
    if (!collect(producer)) {
      failForWantOf(task, producer);
      return false;
    }
    if (!run.reason.empty()) continue;
    Use& use = run.record.uses[at];
    details.learntStamps |= use.contents != producer.output.contents;
    if (!dirtyCheck_.holds(use, producer.output))
      run.reason = describeChange(producer.output, producer.task);
  }
  return true;
}

void Scheduler::start(const Task& task) {
  if (!isInLockstep_ && !tryToShare(task)) return;
  progressOf(task).status = Status::MustRun;
  started_.push_back(&task);
}

bool Scheduler::tryToShare(const Task& task) {
  Details& details = *progressOf(task).details;
  const bool isAlone = plan_.targets().size() == 1 && task.kind->sharing == Sharing::AcrossTargets;
  const auto key = details.isLeader || isAlone ? std::nullopt : sharingKeyOf(task);
  if (!key) return true;
  Tasks& leaders = leaders_[*key];
  for (const Task* leader : leaders) {
    if (!isOver(leader)) {
      waitFor(*leader, task);
      return false;
    }
    if (hasFailed(*leader)) continue;
    const Run& run = progressOf(*leader).details->run;
    auto record = sharedRecordFor(task, *leader, run.record);
    if (!record) continue;
    for (Use& use : record->uses) {
      const auto given = std::ranges::find_if(
          details.producers, [&](const Producer& it) { return it.output.serves(use); });
      if (given == details.producers.end()) {
        await(task, {&use, 1});
        return false;
      }
      if (!dirtyCheck_.holds(use, given->output)) return true;
    }
    details.sharedRun = {project_.outputs.fileOf(*leader), run.output, std::move(*record)};
    return true;
  }
  // A source that fails, or gives a warning, would otherwise line up all its jobs behind each
  // other.
  constexpr std::size_t mostLeaders = 2;
  details.isLeader = true;
  if (leaders.size() < mostLeaders) leaders.push_back(&task);
  return true;
}

void Scheduler::waitFor(const Task& blocker, const Task& task) {
  progressOf(task).status = Status::Waiting;
  progressOf(blocker).waiters.push_back(&task);
}

void Scheduler::await(const Task& task, std::span<const Use> uses) {
  Progress& progress = progressOf(task);
  progress.status = Status::Waiting;
  const std::int64_t chain = progress.details->run.reason.empty() ? 0 : chainOf(task);
  for (const Use& use : uses) {
    const Task* producer = plan_.add(use, task);
    progress.details->producers.push_back({{use.producer.job, use.wanted}, producer});
    if (producer != nullptr)
      progressOf(*producer).chainBehind = std::max(progressOf(*producer).chainBehind, chain);
  }
  due_.push_back(&task);
}

// A job that makes no file is usually short, but other jobs come after it.
std::int64_t Scheduler::chainOf(const Task& task) const {
  constexpr std::int64_t afterHelper = 100'000;
  const Progress& progress = progress_[task.index];
  return (progress.details->sharedRun ? 0 : progress.details->estimate) + progress.chainBehind +
         (task.makesFile ? 0 : afterHelper);
}

bool Scheduler::collect(Producer& producer) {
  const Task* task = producer.task;
  ReadyOutput& output = producer.output;
  const bool isMissing = task == nullptr || hasFailed(*task);
  if (output.wanted == Wanted::Summary) {
    if (task != nullptr) {
      const auto [known, isNew] = summaries_.try_emplace(task);
      if (isNew) known->second = project_.state.summaryOf(task->key, isMissing);
      output.summary = known->second;
    }
    output.contents = output.summary.hash();
    return true;
  }
  if (isMissing) return false;
  output.path = project_.outputs.fileOf(*task);
  output.contents = progressOf(*task).product.hash;
  return true;
}

Scheduler::Progress& Scheduler::progressOf(const Task& task) {
  if (task.index >= progress_.size()) progress_.resize(plan_.tasks().size());
  return progress_[task.index];
}

Demand Scheduler::demandOf(std::size_t index) const {
  const Task& task = *started_[index];
  Demand demand{.chain = chainOf(task),
                .usesThreads = task.kind->usesThreads && !progress_[task.index].details->sharedRun};
  if (task.type->sharesSteps) demand.affinity = hashOf(task.job.source + task.job.payload).low;
  return demand;
}

Request Scheduler::request(std::size_t index) const {
  const Task& task = *started_[index];
  Request request{task.job, task.makesFile || task.kind->makesParts};
  request.sharedRun = progress_[task.index].details->sharedRun;
  for (const Producer& producer : progress_[task.index].details->producers) {
    request.outputs.push_back(producer.output);
  }
  return request;
}

void Scheduler::finish(std::size_t index, Response response) {
  const Task& task = *started_[index];
  Progress& progress = progressOf(task);
  progress.details->sharedRun.reset();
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
  if (!response.isShared) project_.services.observer.ran(task.job, response.timing);
  ++finishedCount_;
  if (fails(run.record.diagnostics, warningPolicy_)) {
    markFailed(task);
  } else if (isWaiting) {
    stopped_.push_back(&task);
  } else {
    publisher_.add(task, run, std::move(response.stagedFile));
  }
}

void Scheduler::tick(std::size_t running) {
  publisher_.tick();
  project_.services.observer.progress(finishedCount_, started_.size(),
                                      started_[running]->job.source);
}

void Scheduler::published(const Task& task, const Diagnostic* fault) {
  if (fault != nullptr) return failWith(task, *fault);
  Progress& progress = progressOf(task);
  progress.status = Status::Built;
  const Run& run = progress.details->run;
  if (task.makesFile) project_.services.observer.built(task.key, run.reason, progress.isFromCache);
  if (!hasConsequences(run.record) && !progress.details->isLeader) progress.details.reset();
  stopped_.push_back(&task);
}

}  // namespace kiln::pipeline
