#include "pipeline/engine/project.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {

Diagnostic missingRoot(const std::string& root, Location where) {
  return errorAt(std::move(where), fmt::format("the root '{}' is not a folder", tidyPath(root)),
                 "--root starts from the current folder, and settings.roots from the manifest's");
}

void requireFolder(const std::string& root, const Location& where, Disk& disk) {
  if (!disk.is(FileKind::Folder, root)) throw Failure(missingRoot(root, where));
}

Project openProject(const ProjectArguments& arguments, Disk& disk) {
  Project project;
  const bool isFolder = disk.is(FileKind::Folder, arguments.project);
  project.folder = isFolder ? arguments.project : folderOf(arguments.project);
  project.manifest = isFolder ? manifestName : fileNameOf(arguments.project);
  if (!SourceTree(disk, project.folder, {""}).find(project.manifest)) {
    fail({}, fmt::format("cannot find '{}'", tidyPath(joinPath(project.folder, project.manifest))),
         fmt::format("name a folder that holds {}, or the manifest itself", manifestName));
  }
  project.outputFolder =
      arguments.outputFolder.empty() ? joinPath(project.folder, "built") : arguments.outputFolder;
  for (const std::string& root : arguments.roots) {
    requireFolder(root, {}, disk);
    project.roots.push_back(relativePath(disk.realPath(project.folder), disk.realPath(root)));
  }
  return project;
}

}  // namespace kiln::pipeline
