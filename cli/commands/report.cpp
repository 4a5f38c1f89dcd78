#include <fmt/format.h>

#include "cli/printing/diagnostic_output.hpp"
#include "cli/printing/progress.hpp"
#include "cli/report/report_data.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
extern const std::string_view reportPage;
extern const std::string_view reportStyle;
extern const std::string_view treemapScript;
extern const std::string_view tableScript;
extern const std::string_view reportScript;
}  // namespace kiln::pipeline

namespace kiln::cli {
namespace {

struct ReportFlags : ProjectFlags {
  std::string output;
};

// With no '<' in it, the data cannot end its element, whatever the names in it are.
std::string pageOf(const Json& data) {
  return fmt::format(
      fmt::runtime(reportPage), fmt::arg("style", reportStyle),
      fmt::arg("data", join(split(jsonText(data), '<'), "\\u003c")),
      fmt::arg("script", join(std::array{treemapScript, tableScript, reportScript}, "\n")));
}

ExitStatus runReport(const Project& project, const ReportFlags& flags) {
  Progress progress(flags);
  const SystemServices services(project.outputFolder, flags.runnerOptions(), progress);
  const BuildReport report = build(project, services);
  progress.finish();
  if (report.interrupted || report.targets.empty()) return conclude(report, project, flags);
  const LastBuild lastBuild(project, services);
  const std::string path =
      flags.output.empty() ? joinPath(project.outputFolder, reportName) : flags.output;
  if (!flags.json || !flags.output.empty()) {
    if (flags.output.empty()) requireReplaceable(path, reportKind, systemDisk());
    NamedOutput(path, pageOf(reportOn(lastBuild, project, true)), reportKind).write();
  }
  return conclude(report, project, flags,
                  flags.json ? jsonText(reportOn(lastBuild, project, false))
                             : fmt::format("{}\n{}", summaryOf(report), printable(path)));
}

}  // namespace

Command reportCommand() {
  const auto flags = std::make_shared<ReportFlags>();
  return projectCommand("report",
                        "Build, and write a page that shows where the bytes and the time go", flags,
                        {{"-o,--output", &flags->output, "FILE",
                          fmt::format("The page; by default {} in the output folder", reportName)}},
                        [flags](const Project& project) { return runReport(project, *flags); });
}

}  // namespace kiln::cli
