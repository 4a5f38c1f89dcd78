#include "pipeline/engine/output/clean.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/engine/output/stale_files.hpp"

namespace kiln::pipeline {
namespace {

// Returns how many files it removed, and adds those that it left to `strays`.
std::size_t cleanTarget(Target target, OutputFolder& outputs, const BuildState& state,
                        const Services& services, std::vector<std::string>& strays) {
  TargetFolder& folder = outputs.claim(target);
  std::vector<std::string_view> keys = state.keys();
  std::erase_if(keys, [&](std::string_view key) { return !isKeyOf({&target, 1}, key); });
  std::size_t count = outputs.remove(std::move(keys), services.observer);
  if (removeOwnFile(outputs.packPathOf(target), packKind, services.disk)) {
    services.observer.removed(joinPath(nameOf(target), packName));
    ++count;
  }
  folder.release();

  const std::string data = outputs.pathOf(joinPath(nameOf(target), dataFolderName));
  for (const std::string& file : services.disk.filesBelow(data))
    strays.push_back(joinPath(data, file));
  return count;
}

}  // namespace

BuildReport clean(const Project& project, const Services& services) {
  BuildReport report;
  report.targets = project.targets;
  if (report.targets.empty()) report.targets.assign(allTargets.begin(), allTargets.end());

  BuildState state(services.store, services.identity);
  OutputFolder outputs(project, state, services.disk);
  std::vector<std::string> strays;
  for (const Target target : report.targets) {
    try {
      report.removed += cleanTarget(target, outputs, state, services, strays);
    } catch (Failure& failure) {
      report.diagnostics.push_back(std::move(failure.diagnostic));
    }
  }
  if (project.targets.empty() && report.diagnostics.empty())
    removeOwnFile(outputs.pathOf(reportName), reportKind, services.disk);
  if (!strays.empty()) report.diagnostics.push_back(describeStrayFiles(strays));

  state.commit();
  if (std::ranges::none_of(state.keys(), isFileKey)) {
    services.store.reset();
    removePrivateFiles(project.outputFolder, services.disk);
  }
  return report;
}

}  // namespace kiln::pipeline
