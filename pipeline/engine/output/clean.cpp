#include "pipeline/engine/output/clean.hpp"

#include <algorithm>

#include "pipeline/base/path.hpp"
#include "pipeline/engine/output/pack_writer.hpp"
#include "pipeline/engine/output/stale_files.hpp"

namespace kiln::pipeline {

BuildReport clean(const Project& project, const Services& services) {
  BuildReport report;
  report.targets = project.targets;
  if (report.targets.empty()) report.targets.assign(allTargets.begin(), allTargets.end());
  BuildState state(services.store, services.identity);
  OutputFolder outputs(project.outputFolder, state, services.disk);

  std::vector<std::string> strays;
  std::vector<std::string_view> keys = state.keys();
  std::erase_if(keys, [&](std::string_view key) { return !isKeyOf(report.targets, key); });
  report.removed = outputs.remove(std::move(keys), services.observer);
  for (const Target target : report.targets) {
    if (const std::string pack = joinPath(nameOf(target), packName);
        services.disk.is(FileKind::File, outputs.pathOf(pack))) {
      services.disk.removeFile(outputs.pathOf(pack));
      services.disk.removeEmptyFolder(outputs.pathOf(nameOf(target)));
      services.observer.removed(pack);
      ++report.removed;
    }
    const std::string data = outputs.pathOf(joinPath(nameOf(target), "data"));
    for (const std::string& file : services.disk.filesBelow(data))
      strays.push_back(joinPath(data, file));
  }
  if (project.targets.empty()) services.disk.removeFile(outputs.pathOf(reportName));
  if (!strays.empty()) report.diagnostics.push_back(describeStrayFiles(strays));

  state.commit();
  if (std::ranges::none_of(state.keys(), isFileKey)) {
    services.store.reset();
    services.disk.removeTree(privatePath(project.outputFolder, ""));
  }
  return report;
}

}  // namespace kiln::pipeline
