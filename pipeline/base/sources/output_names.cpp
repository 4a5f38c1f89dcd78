#include "pipeline/base/sources/output_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {
namespace {

bool isTargetName(std::string_view name) {
  return std::ranges::any_of(allTargets, [&](Target target) { return name == nameOf(target); });
}

}  // namespace

bool isOutputName(std::string_view name) {
  return name == stateFolderName || name == reportName || isTargetName(name);
}

// Either sign may have been deleted, and the first build has not left its mark yet.
bool isBuiltFolder(std::string_view folder, Disk& disk) {
  const std::string_view above = folderOf(folder);
  return fileNameOf(folder) == dataFolderName && isTargetName(fileNameOf(above)) &&
         (disk.is(FileKind::File, joinPath(above, markName)) ||
          disk.is(FileKind::Folder, joinPath(folderOf(above), stateFolderName)));
}

std::optional<std::string> builtFolderAround(std::string_view realPath, Disk& disk) {
  for (; !realPath.empty(); realPath = folderOf(realPath)) {
    if (isBuiltFolder(realPath, disk)) return std::string(realPath);
  }
  return std::nullopt;
}

void failSourcesInOutput(std::string_view sources, std::string_view builtFolder) {
  fail({}, fmt::format("'{}' lies in '{}', where Kiln puts built files", sources, builtFolder),
       "move the sources out of that folder, or build elsewhere with --out");
}

}  // namespace kiln::pipeline
