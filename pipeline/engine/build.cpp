#include "pipeline/engine/build.hpp"

#include <algorithm>

#include "pipeline/engine/scheduler.hpp"
#include "pipeline/engine/snapshot.hpp"
#include "pipeline/engine/stale_files.hpp"
#include "pipeline/engine/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

// Of the project as a whole, where each error stands for something that was not built.
void addFaults(std::vector<Diagnostic> faults, const Words& policy, BuildReport& report) {
  applyWarningPolicy(policy, faults);
  report.failed += std::ranges::count(faults, Severity::Error, &Diagnostic::severity);
  std::ranges::move(faults, std::back_inserter(report.diagnostics));
}

void buildLoaded(LoadedProject& project, BuildReport& report) {
  if (!project.plan) return addFaults(project.loaded.diagnostics, {}, report);
  const Words& policy = project.loaded.manifest->warnings;
  report.targets = project.plan->targets();
  addFaults(project.loaded.diagnostics, policy, report);

  Scheduler scheduler(project);
  report.interrupted = !scheduler.runAll();
  addFaults(project.plan->diagnostics, policy, report);
  scheduler.addTo(report);
  if (!report.interrupted) {
    report.removed += removeStaleFiles(project, scheduler.failures());
    addFaults(warnOfStrayFiles(project), policy, report);
  }
}

}  // namespace

BuildReport build(const Project& project, const Services& services) {
  BuildReport report;
  try {
    if (auto unchanged = reportFromSnapshot(project, services)) return std::move(*unchanged);
    SnapshotRecorder recorder(services);
    LoadedProject loaded(project, recorder.services());
    buildLoaded(loaded, report);
    recorder.finish(project, report, loaded.state);
    loaded.state.commit();
  } catch (Failure& failure) {
    addFaults({std::move(failure.diagnostic)}, {}, report);
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  return report;
}

}  // namespace kiln::pipeline
