#include "cli/header_file.hpp"
#include "cli/progress.hpp"

namespace kiln::cli {
namespace {

ExitStatus runBuild(const Project& project, const ProjectFlags& flags, const std::string& header) {
  Progress progress(flags);
  SystemServices services(project.outputFolder, flags.limits(), progress);
  BuildReport report = build(project, services);
  progress.finish();
  try {
    if (!header.empty() && report.failed == 0 && !report.interrupted)
      writeHeader(header, project, services);
  } catch (Failure& failure) {
    report.diagnostics.push_back(std::move(failure.diagnostic));
    ++report.failed;
  }
  return conclude(report, project, flags,
                  flags.json ? countsOf(report).toJson() : summaryOf(report));
}

}  // namespace

Command buildCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  const auto header = std::make_shared<std::string>();
  Command command = projectCommand(
      "build", "Build what has changed in a project", flags, {},
      [flags, header](const Project& project) { return runBuild(project, *flags, *header); });
  command.parameters.push_back(
      {"--header", header.get(), "FILE", "Write the assets' paths and uniform blocks as C++"});
  return command;
}

}  // namespace kiln::cli
