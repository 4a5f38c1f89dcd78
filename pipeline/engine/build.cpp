#include "pipeline/engine/build.hpp"

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/system.hpp"
#include "pipeline/engine/manifest_reader.hpp"
#include "pipeline/engine/plan.hpp"
#include "pipeline/engine/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

std::vector<std::string> rootsOf(const Project& project, const Manifest& manifest, Disk& disk) {
  std::vector<std::string> roots = project.roots;
  for (const auto& [root, location] : manifest.roots) {
    requireFolder(joinPath(project.folder, root), location, disk);
    roots.push_back(root);
  }
  return roots;
}

void publish(const Project& project, const Task& task, std::string_view bytes, Disk& disk) {
  const std::string path = joinPath(project.outputFolder, task.output);
  disk.makeFolders(std::string(folderOf(path)));
  disk.replace(
      path, fmt::format("{}/{}/{}.tmp", project.outputFolder, stateFolderName, processId()), bytes);
}

void runTask(const Project& project, const Manifest& manifest, const Task& task, Plan& plan,
             SourceTree& tree, BuildReport& report) {
  JobResult result = runJob(*task.type, task.job, tree);
  std::vector<Diagnostic>& diagnostics = result.record.diagnostics;
  applyWarningPolicy(manifest.warnings, diagnostics);
  try {
    if (!hasErrors(diagnostics)) publish(project, task, *result.bytes, tree.disk());
  } catch (Failure& failure) {
    diagnostics.push_back(std::move(failure.diagnostic));
  }
  if (hasErrors(diagnostics)) {
    ++report.failed;
  } else {
    ++report.built;
    report.builtFiles.push_back(task.output);
    for (const Registration& registration : result.record.registrations) plan.add(registration);
  }
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.location.path.empty()) diagnostic.location = task.origin;
    report.diagnostics.push_back(std::move(diagnostic));
  }
}

}  // namespace

BuildReport build(const Project& project, AssetTypes types, Disk& disk) {
  BuildReport report;
  SourceTree manifestTree(disk, project.folder, project.roots);
  Context context(manifestTree);
  const Manifest manifest = readManifest(project.manifest, types, context);
  report.diagnostics = context.takeRecord().diagnostics;

  disk.makeFolders(joinPath(project.outputFolder, stateFolderName));
  SourceTree tree(disk, project.folder, rootsOf(project, manifest, disk));
  Plan plan(manifest, project, types, tree, report.diagnostics);
  for (auto wave = plan.takeWave(); !wave.empty(); wave = plan.takeWave()) {
    for (const Task* task : wave) runTask(project, manifest, *task, plan, tree, report);
  }
  applyWarningPolicy(manifest.warnings, report.diagnostics);
  return report;
}

}  // namespace kiln::pipeline
