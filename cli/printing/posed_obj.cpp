#include "cli/printing/posed_obj.hpp"

#include <fmt/format.h>

#include "kiln/compressed_mesh.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::cli {
namespace {

Loaded<MeshView> loadMeshOf(const BuiltFile& model, std::string_view runTimePath) {
  Disk& disk = systemDisk();
  for (const std::string& path : placesOfRunTimePath(disk.realPath(model.path), runTimePath)) {
    if (!disk.is(FileKind::File, path)) continue;
    auto mesh = loadMesh(path.c_str(), model.target);
    if (!mesh) fail({path}, describe(mesh.error()), "build it again");
    return std::move(*mesh);
  }
  fail({model.path}, fmt::format("cannot find its mesh '{}'", printable(runTimePath)),
       "give the model at its place below data, after kiln build");
}

std::string linesOf(const preview::Drawable& mesh, std::size_t firstVertex) {
  std::string lines;
  for (const glm::vec3 it : mesh.positions) lines += fmt::format("v {} {} {}\n", it.x, it.y, it.z);
  for (const auto& [corners, submesh] : mesh.levels[0])
    lines += fmt::format("f {} {} {}\n", firstVertex + corners[0], firstVertex + corners[1],
                         firstVertex + corners[2]);
  return lines;
}

}  // namespace

void printPosedObj(const BuiltFile& file, const ModelView& model, const preview::ModelPose& pose) {
  std::vector<Loaded<MeshView>> meshes;
  meshes.reserve(model.meshCount);
  for (std::size_t number = 0; number < model.meshCount; ++number)
    meshes.push_back(loadMeshOf(file, model.meshPath(number)));
  std::size_t firstVertex = 1;
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const kiln::Node node = model.node(number);
    if (node.mesh == noMesh || node.isHidden) continue;
    const preview::Drawable mesh = preview::posedMeshOf(model, number, meshes[node.mesh], pose);
    print(stdout,
          fmt::format("o {}\n", node.name.empty() ? std::to_string(number) : printable(node.name)));
    print(stdout, linesOf(mesh, firstVertex));
    firstVertex += mesh.positions.size();
  }
}

}  // namespace kiln::cli
