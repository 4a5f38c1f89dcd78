#include "cli/header_file.hpp"

#include "cli/output_file.hpp"
#include "pipeline/builders/header/header.hpp"
#include "pipeline/engine/survey.hpp"

namespace kiln::cli {
namespace {

std::vector<BuiltAsset> assetsOf(const Survey& survey) {
  std::vector<BuiltAsset> assets;
  for (const Task& task : survey.plan().tasks()) {
    if (!task.makesFile) continue;
    assets.push_back({task.type, task.job.target, outputPathOf(*task.type, task.job),
                      survey.project().state.summaryOf(task.key, false),
                      survey.plan().locationOf(task.asker)});
  }
  return assets;
}

}  // namespace

void writeHeader(const std::string& path, const Project& project, const Services& services) {
  const Survey survey(project, services);
  writeMarkedFile(path, headerFor(assetsOf(survey)), headerMark, "header");
}

}  // namespace kiln::cli
