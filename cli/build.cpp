#include "pipeline/engine/build.hpp"

#include <memory>

#include <fmt/core.h>

#include "cli/diagnostic_output.hpp"
#include "cli/project_flags.hpp"
#include "pipeline/base/fact.hpp"
#include "pipeline/base/system.hpp"
#include "pipeline/builders/built_in_types.hpp"

namespace kiln::cli {
namespace {

std::string summaryOf(const BuildReport& report, const ProjectFlags& flags) {
  if (flags.json) {
    return Fact()
               .add("built", report.built)
               .add("up_to_date", report.upToDate)
               .add("from_cache", report.fromCache)
               .add("failed", report.failed)
               .add("removed", report.removed)
               .toJson() +
           '\n';
  }
  std::string text;
  for (const std::string& file : report.builtFiles) {
    if (flags.verbose) text += fmt::format("built {}\n", file);
  }
  return text + fmt::format("{} built, {} failed\n", report.built, report.failed);
}

ExitStatus runBuild(const ProjectFlags& flags) {
  const Project project = flags.open();
  BuildReport report;
  try {
    report = build(project, builtInTypes(), systemDisk());
  } catch (Failure& failure) {
    report.diagnostics.push_back(std::move(failure.diagnostic));
  }
  printDiagnostics(report.diagnostics, project.folder, flags.verbose);
  print(stdout, summaryOf(report, flags));
  return hasErrors(report.diagnostics) ? ExitStatus::Error : ExitStatus::Success;
}

}  // namespace

Command buildCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return {"build", "Build a project's assets for each of its targets", flags->parameters(),
          [flags] { return runBuild(*flags); }};
}

}  // namespace kiln::cli
