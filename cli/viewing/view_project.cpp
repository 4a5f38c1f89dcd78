#include "cli/viewing/view_project.hpp"

#include <algorithm>

#include "cli/flags/job_flags.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/scene_graph/model_builder.hpp"
#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::cli {
namespace {

const AssetType& typeOf(const ViewedSource& source) {
  if (!source.type.empty()) return typeNamed(source.type);
  for (const AssetType* type : builtInTypes()) {
    if (hasExtension(source.path, type->extensions)) return *type;
  }
  return isModelFile(source.path) ? modelType : meshType;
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

// The viewer does not run the shaders. They are there so that a model's materials get built.
void addViewersEffect(Project& project, const std::string& top, const std::string& folder,
                      Disk& disk) {
  const auto write = [&](std::string_view name, std::string_view text) {
    disk.write(joinPath(folder, name), text);
  };
  disk.makeFolders(folder);
  write("kiln-view.effect",
        R"(return { vertex_shader = "kiln-view.vert", fragment_shader = "kiln-view.frag" })");
  write("kiln-view.vert", "void main() { gl_Position = vec4(0); }");
  write("kiln-view.frag", R"(
    uniform Material { vec4 baseColor; vec3 emissive; float normalScale, alphaCutoff, unlit; };
    out vec4 color;
    void main() { color = baseColor; })");
  project.roots.push_back(relativePath(top, disk.realPath(folder)));
  for (const AssetType* type : {&meshType, &modelType})
    project.fallbacks[std::string(type->name)].set(materialEffectSetting.name,
                                                   {"kiln-view.effect"});
}

}  // namespace

Project projectFor(const ViewedSource& source, const std::string& scratchFolder) {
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
                  std::string(hasManifest ? manifestName : ""), joinPath(scratchFolder, "built")};
  for (const std::string& root : source.roots)
    project.roots.push_back(relativePath(top, disk.realPath(root)));
  if (isModelFile(source.path) || &type == &modelType)
    addViewersEffect(project, top, joinPath(scratchFolder, "effect"), disk);
  // The rest of a model is worth seeing even where one of its materials would fail a build.
  project.warnings = {"missing_side_file=warn", "material_feature=warn", "not_normals=warn",
                      "left_out=warn"};
  project.targets = {job.target};
  project.only = std::move(job);
  return project;
}

}  // namespace kiln::cli
