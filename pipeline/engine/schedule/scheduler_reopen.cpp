// How a watch runs a finished scheduler again, for only the tasks that a change may affect.
#include <algorithm>

#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {
namespace {

// A failure may have been the disk's. But to try a slow one again would hold up every save.
constexpr std::int64_t longestRetry = 1'000'000;  // In microseconds.

}  // namespace

void Scheduler::reopen(Tasks tasks) {
  stopped_.clear();
  for (const Task& task : plan_.tasks()) {
    Progress& progress = progressOf(task);
    if (progress.status == Status::Built) progress.status = Status::UpToDate;
    if (hasFailed(task) && progress.details->run.microseconds < longestRetry)
      tasks.push_back(&task);
  }
  reopened_.clear();
  while (!tasks.empty()) {
    const Task& task = *tasks.back();
    tasks.pop_back();
    if (progressOf(task).status == Status::New) continue;
    reopened_.emplace_back(&task, asksOf(task));
    progressOf(task) = {};
    plan_.forgetAsksOf(task);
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
  return !hasCycle_ && std::ranges::all_of(reopened_, [&](const auto& task) {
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

}  // namespace kiln::pipeline
