#include "cli/printing/header_file.hpp"

#include "pipeline/builders/header/header.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

const OwnKind headerKind{"a header",
                         [](std::string_view text) { return text.starts_with(headerMark); }};

std::vector<BuiltAsset> assetsOf(const LoadedProject& project) {
  std::vector<BuiltAsset> assets;
  for (const Task& task : project.plan->tasks()) {
    if (!task.makesFile) continue;
    assets.push_back({task.type, task.job.target, outputPathOf(*task.type, task.job),
                      project.state.summaryOf(task.key, false),
                      project.plan->locationOf(task.asker), task.job.kind.empty()});
  }
  return assets;
}

}  // namespace

Parameter headerParameter(std::string& path) {
  return {"--header", &path, "FILE", "Write the assets' paths and uniform blocks as C++"};
}

void writeHeader(const std::string& path, const LoadedProject& project) {
  const std::string text = headerFor(assetsOf(project));
  if (const NamedOutput file(path, text, headerKind); !file.isUnchanged()) file.write();
}

}  // namespace kiln::cli
