#include "pipeline/engine/build_steps.hpp"

#include <algorithm>

#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/output/reload_notice.hpp"
#include "pipeline/engine/schedule/budgets.hpp"

namespace kiln::pipeline {

void addFaults(std::vector<Diagnostic> faults, const Words& warningPolicy, BuildReport& report) {
  applyWarningPolicy(warningPolicy, faults);
  report.failed += std::ranges::count(faults, Severity::Error, &Diagnostic::severity);
  std::ranges::move(faults, std::back_inserter(report.diagnostics));
}

void finishBuild(LoadedProject& project, Scheduler& scheduler, BuildReport& report) {
  const Manifest& manifest = *project.loaded.manifest;
  report.targets = project.plan->targets();
  addFaults(project.loaded.diagnostics, manifest.warnings, report);
  addFaults(project.plan->diagnostics, manifest.warnings, report);
  scheduler.addTo(report);
  if (report.interrupted) return;
  if (!project.plan->isShard()) {
    report.removed += removeStaleFiles(project, scheduler.failures());
    postNotices(project, scheduler);
    addFaults(warnOfStrayFiles(project, report.failed > 0), manifest.warnings, report);
    addFaults(checkBudgets(manifest.budgets, *project.plan, scheduler), {}, report);
  }
  addFaults(project.services.runner.conclude(), manifest.warnings, report);
}

}  // namespace kiln::pipeline
