#include "cli/view_project.hpp"

#include <algorithm>

#include "cli/project_flags.hpp"
#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/engine/manifest.hpp"

namespace kiln::cli {
namespace {

std::string_view likelyTypeOf(std::string_view path) {
  const std::string extension = lowerCase(extensionOf(path));
  const auto isAmong = [&](std::string_view list) {
    return std::ranges::count(split(list, ' '), extension) > 0;
  };
  if (isAmong(".png .jpg .jpeg .tga .bmp .hdr")) return "texture";
  if (isAmong(".effect")) return "effect";
  if (isAmong(".shader .vert .frag .glsl .hlsl")) return "shader";
  return isAmong(".material .mat") ? "material" : "mesh";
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
  const AssetType& type = *checkingCall(
      [&] { return &typeNamed(source.type.empty() ? likelyTypeOf(source.path) : source.type); });
  Job job{std::string(type.name)};
  checkingCall([&] {
    job.target = targetNamed(source.target);
    for (const std::string& assignment : source.assignments)
      applyAssignment(job.settings, type.settings, assignment, type.name);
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
