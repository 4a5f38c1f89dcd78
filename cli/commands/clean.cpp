#include "pipeline/engine/output/clean.hpp"

#include <fmt/format.h>

#include "cli/printing/progress.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/engine/output/output_folder.hpp"

namespace kiln::cli {

Command cleanCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return projectCommand(
      "clean", "Remove the files that Kiln made, and its state", flags, {},
      [flags](const Project& project) {
        Progress progress(flags->verbose && !flags->json ? Progress::Style::Files
                                                         : Progress::Style::Silent);
        const BuildReport report =
            clean(project, SystemServices(project.outputFolder, flags->runnerOptions(), progress));
        // Windows keeps a removed file, here the lock, until it is closed.
        for (const std::string& folder :
             {joinPath(project.outputFolder, stateFolderName), project.outputFolder})
          systemDisk().removeEmptyFolder(folder);
        progress.finish();
        return conclude(report, project, *flags,
                        flags->json ? jsonText(Json{{"removed", report.removed}})
                                    : fmt::format("{} removed", report.removed));
      });
}

}  // namespace kiln::cli
