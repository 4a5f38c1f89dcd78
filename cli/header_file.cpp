#include "cli/header_file.hpp"

#include <fmt/core.h>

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
  const std::string header = headerFor(assetsOf(survey));
  Disk& disk = services.disk;
  if (const auto status = disk.status(path)) {
    const Contents old = status->kind == FileKind::File ? disk.read(path) : Contents();
    if (old == header) return;
    if (status->kind != FileKind::File ||
        (!old.empty() && old.find(headerMark) == std::string_view::npos)) {
      fail({}, fmt::format("'{}' is not a header that Kiln wrote, so it stays", path),
           "name another file, or delete this one");
    }
  }
  writeOutputFile(path, header);
}

}  // namespace kiln::cli
