#include <fmt/core.h>

#include "cli/progress.hpp"
#include "pipeline/base/fact.hpp"

namespace kiln::cli {
namespace {

std::string summaryOf(const BuildReport& report, bool json) {
  if (json) {
    return Fact()
        .add("built", report.built)
        .add("up_to_date", report.upToDate)
        .add("from_cache", report.fromCache)
        .add("failed", report.failed)
        .add("removed", report.removed)
        .toJson();
  }
  std::string text = fmt::format("{} built, {} up to date", report.built, report.upToDate);
  if (report.removed > 0) text += fmt::format(", {} removed", report.removed);
  if (report.failed > 0) text += fmt::format(", {} failed", report.failed);
  return text;
}

}  // namespace

Command buildCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return projectCommand(
      "build", "Build what has changed in a project", flags, {}, [flags](const Project& project) {
        Progress progress(*flags);
        const BuildReport report =
            build(project, SystemServices(project.outputFolder, flags->limits(), progress));
        progress.finish();
        return conclude(report, project, *flags, summaryOf(report, flags->json));
      });
}

}  // namespace kiln::cli
