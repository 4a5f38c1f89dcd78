#include "pipeline/builders/job_record.hpp"

#include "pipeline/base/path.hpp"
#include "pipeline/base/system.hpp"
#include "pipeline/base/text.hpp"

namespace kiln::pipeline {

std::optional<Source> answer(const Lookup& lookup, SourceTree& tree) {
  if (lookup.place == Lookup::Place::Roots) return tree.find(lookup.path, lookup.onlyRoot);
  Disk& disk = tree.disk();
  if (disk.is(FileKind::File, tree.diskPath(lookup.path))) return Source{lookup.path, lookup.path};
  if (lookup.place == Lookup::Place::Disk) return std::nullopt;
  for (const std::string& folder : programFolders()) {
    const std::string path = joinPath(folder, lookup.path);
    if (disk.is(FileKind::File, path) && isRunnable(path)) {
      return Source{lookup.path, joinPath(disk.realPath(folder), lookup.path)};
    }
  }
  return std::nullopt;
}

Hash hashOfMatches(const std::vector<std::string>& paths) { return hashOf(join(paths, "\n")); }

}  // namespace kiln::pipeline
