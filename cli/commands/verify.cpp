#include <algorithm>

#include <fmt/format.h>

#include "cli/printing/progress.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/output/output_folder.hpp"

namespace kiln::cli {
namespace {

struct Difference {
  std::string path;  // Below the output folder.
  const char* how;
};

void compare(const std::string& folder, const std::string& kept, const std::string& fresh,
             std::vector<Difference>& differences) {
  Disk& disk = systemDisk();
  const std::vector<std::string> keptFiles = disk.filesBelow(joinPath(kept, folder));
  const std::vector<std::string> freshFiles = disk.filesBelow(joinPath(fresh, folder));
  std::vector<std::string> files;
  std::ranges::set_union(keptFiles, freshFiles, std::back_inserter(files));
  for (const std::string& file : files) {
    const std::string path = joinPath(folder, file);
    if (!std::ranges::binary_search(freshFiles, file)) {
      differences.push_back({path, "is not in"});
    } else if (!disk.is(FileKind::File, joinPath(kept, path))) {
      differences.push_back({path, "is missing, but is in"});
    } else if (disk.hashOfFile(joinPath(kept, path)) != disk.hashOfFile(joinPath(fresh, path))) {
      differences.push_back({path, "differs from"});
    }
  }
}

ExitStatus verify(const Project& project, const ProjectFlags& flags) {
  const bool showsLine = !flags.json && isTerminal(stdout);
  Progress progress(showsLine ? Progress::Style::Line : Progress::Style::Silent);
  const SystemServices lockOnly(project.outputFolder, flags.runnerOptions(), progress);
  // Inside the temporary folder, so that the next build clears up if this is killed.
  const std::string temporary = temporaryFolderOf(project.outputFolder);
  Project fresh = project;
  fresh.outputFolder = joinPath(temporary, "fresh");
  systemDisk().removeTree(temporary);
  RunnerOptions options = flags.runnerOptions();
  options.caches.clear();  // The comparison can then expose a wrong entry in a cache.
  BuildReport report = build(fresh, SystemServices(fresh.outputFolder, options, progress));
  progress.finish();

  std::vector<Difference> differences;
  for (const Target target : report.interrupted ? std::vector<Target>() : report.targets) {
    compare(joinPath(nameOf(target), "data"), project.outputFolder, fresh.outputFolder,
            differences);
  }
  systemDisk().removeTree(temporary);

  Json paths = Json::array();
  for (const auto& [path, how] : differences) {
    paths.push_back(path);
    report.diagnostics.push_back(errorAt(
        {}, fmt::format("'{}' {} a clean build", joinPath(project.outputFolder, path), how)));
  }
  return conclude(report, project, flags,
                  flags.json
                      ? jsonText(Json{{"built", report.built}, {"different", paths}})
                      : fmt::format("{} built afresh, {} different",
                                    counted(report.built, "file", "files"), differences.size()));
}

}  // namespace

Command verifyCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return projectCommand("verify", "Build afresh elsewhere, and name every file that differs", flags,
                        {}, [flags](const Project& project) { return verify(project, *flags); });
}

}  // namespace kiln::cli
