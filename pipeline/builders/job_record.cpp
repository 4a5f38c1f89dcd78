#include "pipeline/builders/job_record.hpp"

#include <algorithm>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

std::optional<Source> findProgram(const std::string& name, SourceTree& tree) {
  Disk& disk = tree.disk();
  const std::vector<std::string> files = programFileNames(name);
  for (const std::string& file : files) {
    if (disk.is(FileKind::File, tree.diskPath(file))) return Source{name, file};
  }
  for (const std::string& folder : programFolders()) {
    for (const std::string& file : files) {
      const std::string path = joinPath(folder, file);
      if (disk.is(FileKind::File, path) && isRunnable(path))
        return Source{name, joinPath(disk.realPath(folder), file)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Source> answer(const Lookup& lookup, SourceTree& tree) {
  if (lookup.place == Lookup::Place::Roots) return tree.find(lookup.path, lookup.onlyRoot);
  Disk& disk = tree.disk();
  if (lookup.place == Lookup::Place::Program) return findProgram(lookup.path, tree);
  if (lookup.place == Lookup::Place::Library) {
    const auto path = findLibrary(lookup.path, disk);
    return path ? std::optional(Source{lookup.path, *path}) : std::nullopt;
  }
  if (disk.is(FileKind::File, tree.diskPath(lookup.path))) return Source{lookup.path, lookup.path};
  return std::nullopt;
}

std::vector<Use> JobRecord::awaited() const {
  std::vector<Use> found;
  std::ranges::copy_if(uses, std::back_inserter(found),
                       [](const Use& use) { return !use.contents; });
  return found;
}

Hash hashOfMatches(const std::vector<std::string>& paths) { return hashOf(join(paths, "\n")); }

}  // namespace kiln::pipeline
