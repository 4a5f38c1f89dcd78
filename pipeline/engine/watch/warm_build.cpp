#include "pipeline/engine/watch/warm_build.hpp"

#include "pipeline/engine/build_steps.hpp"

namespace kiln::pipeline {
namespace {

// The state and the plan give no memory back until they are loaded again.
constexpr int mostWarmBuilds = 1000;

}  // namespace

BuildReport WarmBuild::build(std::span<const FileEvent> events) {
  BuildReport report;
  try {
    auto tasks = affectedBy(events);
    const int left = std::exchange(warmBuildsLeft_, 0);
    if (tasks && buildWarm(std::move(*tasks), report)) {
      warmBuildsLeft_ = left - 1;
    } else {
      buildAfresh(report);
      warmBuildsLeft_ = mostWarmBuilds;
    }
    // Its faults would be found twice, or depend on the order of the tasks.
    if (!scheduler_ || report.interrupted || hasErrors(loaded_->plan->diagnostics) ||
        !scheduler_->planHolds())
      warmBuildsLeft_ = 0;
  } catch (Failure& failure) {
    addFaults({std::move(failure.diagnostic)}, {}, report);
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  if (loaded_) loaded_->outputs.close();
  return report;
}

void WarmBuild::learn() {
  if (isIndexCurrent_ && scheduler_) {
    for (const Task* task : scheduler_->reopened()) index_->learn(*task);
  } else if (loaded_) {
    index_.emplace(project_, *loaded_);
    isIndexCurrent_ = true;
  }
}

// A manifest that never finished has not said what it reads.
bool WarmBuild::matters(const FileEvent& event) const {
  return event.kind == FileEvent::Kind::Unknown || (!scheduler_ && event.path.ends_with(".lua")) ||
         (index_ && !index_->effectOf(event.path, false).isNone());
}

std::optional<Scheduler::Tasks> WarmBuild::affectedBy(std::span<const FileEvent> events) const {
  if (warmBuildsLeft_ == 0 || !isIndexCurrent_ || !loaded_->state.isCurrent()) return std::nullopt;
  Scheduler::Tasks tasks;
  for (const auto& [kind, path] : events) {
    if (kind == FileEvent::Kind::Unknown) return std::nullopt;
    const auto effect = index_->effectOf(path, services_.disk.is(FileKind::File, path));
    if (effect.onPlan) return std::nullopt;
    tasks.insert(tasks.end(), effect.tasks.begin(), effect.tasks.end());
  }
  return tasks;
}

bool WarmBuild::buildWarm(Scheduler::Tasks tasks, BuildReport& report) {
  services_.runner.refresh();
  loaded_->tree.refresh();
  loaded_->outputs.open();
  loaded_->claimOutputs();
  scheduler_->reopen(std::move(tasks));
  report.interrupted = !scheduler_->runAll();
  const bool planHolds = report.interrupted || scheduler_->planHolds();
  if (planHolds) {
    finishBuild(*loaded_, *scheduler_, report);
  } else {
    BuildReport part;
    scheduler_->addTo(part);
    report = {.built = part.built, .fromCache = part.fromCache, .removed = part.removed};
  }
  loaded_->state.commit();
  return planHolds;
}

void WarmBuild::buildAfresh(BuildReport& report) {
  isIndexCurrent_ = false;
  scheduler_.reset();
  services_.runner.refresh();
  loaded_.emplace(project_, services_);
  if (!loaded_->plan) return addFaults(loaded_->loaded.diagnostics, {}, report);
  const std::size_t builtAlready = report.built + report.fromCache;
  report.interrupted = !scheduler_.emplace(*loaded_).runAll();
  finishBuild(*loaded_, *scheduler_, report);
  report.upToDate -= std::min(builtAlready, report.upToDate);
  loaded_->state.commit();
}

}  // namespace kiln::pipeline
