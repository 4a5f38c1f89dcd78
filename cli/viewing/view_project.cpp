#include "cli/viewing/view_project.hpp"

#include <algorithm>

#include "cli/flags/job_flags.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::cli {
namespace {

const AssetType& typeOf(const ViewedSource& source) {
  if (!source.type.empty()) return typeNamed(source.type);
  for (const AssetType* type : builtInTypes()) {
    if (isOneOf(lowerCase(extensionOf(source.path)), type->extensions)) return *type;
  }
  return meshType;
}

// Empty if there is none.
std::string projectFolderAbove(std::string folder, Disk& disk) {
  while (!disk.is(FileKind::File, joinPath(folder, manifestName))) {
    const std::string parent(folderOf(folder));
    if (parent.empty() || parent == folder) return {};
    folder = parent;
  }
  return folder;
}

}  // namespace

Project projectFor(const ViewedSource& source, std::string outputFolder) {
  Disk& disk = systemDisk();
  const AssetType& type = *checkingCall([&] { return &typeOf(source); });
  Job job{std::string(type.name)};
  checkingCall([&] {
    job.target = targetNamed(source.target);
    job.settings = settingsOf(type, source.assignments);
  });

  const std::string folder = disk.realPath(std::string(folderOf(source.path)));
  std::string top = projectFolderAbove(folder, disk);
  const bool hasManifest = !top.empty();
  for (const std::string& root : source.roots) {
    requireFolder(root, {}, disk);
    if (top.empty() && pathBelow(disk.realPath(root), folder)) top = disk.realPath(root);
  }
  if (top.empty()) top = folder;
  job.source = joinPath(*pathBelow(top, folder), fileNameOf(source.path));

  Project project{relativePath(disk.realPath(""), top),
                  std::string(hasManifest ? manifestName : ""), std::move(outputFolder)};
  for (const std::string& root : source.roots)
    project.roots.push_back(relativePath(top, disk.realPath(root)));
  project.targets = {job.target};
  project.only = std::move(job);
  return project;
}

}  // namespace kiln::cli
