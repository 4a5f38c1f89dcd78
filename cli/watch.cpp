#include "pipeline/engine/watch.hpp"

#include <algorithm>

#include "cli/progress.hpp"
#include "pipeline/base/system.hpp"

namespace kiln::cli {
namespace {

ExitStatus runWatch(const Project& project, const ProjectFlags& flags) {
  Progress progress(flags);
  EventLoop loop;
  std::optional<BuildReport> last;
  Watch(project, flags.runnerOptions(), progress, loop).run([&](const BuildReport& report) {
    progress.finish();
    // An error is repeated for as long as it stands, and anything else is said once.
    BuildReport news = report;
    std::set<std::string> said;
    for (const Diagnostic& old : last ? last->diagnostics : std::vector<Diagnostic>())
      said.insert(render(old, {}));
    std::erase_if(news.diagnostics, [&](const Diagnostic& it) {
      return it.severity != Severity::Error && it.severity != Severity::Quotation &&
             said.contains(render(it, {}));
    });
    const bool isIdle =
        last &&
        report.built + report.fromCache + report.removed + report.failed + last->failed == 0;
    if (!isIdle || !news.diagnostics.empty())
      conclude(news, project, flags, flags.json ? countsOf(report).toJson() : summaryOf(report));
    if (!last && !flags.json) print(stdout, "watching for changes; Ctrl-C ends it\n");
    last = report;
  });
  progress.finish();
  return ExitStatus::Interrupted;
}

}  // namespace

Command watchCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return projectCommand("watch", "Build, and again whenever a file is saved", flags, {},
                        [flags](const Project& project) { return runWatch(project, *flags); });
}

}  // namespace kiln::cli
