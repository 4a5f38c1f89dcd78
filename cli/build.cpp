#include "cli/header_file.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"

namespace kiln::cli {
namespace {

struct BuildFlags : ProjectFlags {
  std::string header;
  std::string trace;
};

ExitStatus runBuild(const Project& project, const BuildFlags& flags) {
  Progress progress(flags);
  const SystemServices services(project.outputFolder, flags.limits(), progress);
  if (!flags.trace.empty()) progress.trace.emplace();
  BuildReport report = build(project, services);
  progress.finish();
  try {
    if (progress.trace) writeOutputFile(flags.trace, progress.trace->toJson());
    if (!flags.header.empty() && report.failed == 0 && !report.interrupted)
      writeHeader(flags.header, project, services);
  } catch (Failure& failure) {
    report.diagnostics.push_back(std::move(failure.diagnostic));
    ++report.failed;
  }
  return conclude(report, project, flags,
                  flags.json ? countsOf(report).toJson() : summaryOf(report));
}

}  // namespace

Command buildCommand() {
  const auto flags = std::make_shared<BuildFlags>();
  Command command = projectCommand(
      "build", "Build what has changed in a project", flags,
      {{"--header", &flags->header, "FILE", "Write the assets' paths and uniform blocks as C++"},
       {"--trace", &flags->trace, "FILE",
        "Write when each job ran, for chrome://tracing or Perfetto"}},
      [flags](const Project& project) { return runBuild(project, *flags); });
  command.takesSettings = true;
  return command;
}

}  // namespace kiln::cli
