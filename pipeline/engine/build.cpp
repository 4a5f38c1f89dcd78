#include "pipeline/engine/build.hpp"

#include "pipeline/engine/build_steps.hpp"
#include "pipeline/engine/freshness/snapshot.hpp"

namespace kiln::pipeline {
namespace {

void buildLoaded(LoadedProject& project, BuildReport& report) {
  if (!project.plan) return addFaults(project.loaded.diagnostics, {}, report);
  Scheduler scheduler(project);
  report.interrupted = !scheduler.runAll();
  finishBuild(project, scheduler, report);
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
