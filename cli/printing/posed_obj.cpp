#include "cli/printing/posed_obj.hpp"

#include <fmt/core.h>

#include "kiln/compressed_mesh.hpp"
#include "kiln/pose.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/vectors.hpp"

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

// Returns the matrix for one vertex of a skinned mesh.
Transform blendedMatrix(const MeshView& mesh, std::size_t vertex, std::span<const Matrix> skin) {
  const Vector4 joints = mesh.value(vertex, *mesh.layout.find(Semantic::Joints));
  const Vector4 weights = mesh.value(vertex, *mesh.layout.find(Semantic::Weights));
  Transform sum(0);
  for (std::size_t at = 0; at < joints.size(); ++at)
    sum += double{weights[at]} * transformOf(skin[static_cast<std::size_t>(joints[at])]);
  return sum;
}

// A mesh that was built without its joints has no skin to follow, and stays where it was bound.
std::string vertexLines(const MeshView& mesh, const Matrix& own, std::span<const Matrix> skin) {
  const Attribute* position = mesh.layout.find(Semantic::Position);
  const bool isSkinned = !skin.empty() && mesh.jointCount > 0 &&
                         mesh.layout.find(Semantic::Joints) != nullptr &&
                         mesh.layout.find(Semantic::Weights) != nullptr;
  const Transform rigid = skin.empty() ? transformOf(own) : Transform(1);
  std::string lines;
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    const Point stored = position != nullptr ? pointOf(mesh.value(vertex, *position)) : Point(0);
    const Transform matrix = isSkinned ? blendedMatrix(mesh, vertex, skin) : rigid;
    const auto [x, y, z] = vectorOf(matrix * glm::dvec4(stored, 1));
    lines += fmt::format("v {} {} {}\n", x, y, z);
  }
  return lines;
}

std::string faceLines(const MeshView& mesh, std::size_t firstVertex, Target target) {
  const std::size_t second = hasClockwiseFrontFaces(target) ? 2 : 1;
  std::string lines;
  for (std::size_t at = 0; at + 2 < mesh.indexCount; at += 3) {
    lines += fmt::format("f {} {} {}\n", firstVertex + mesh.index(at),
                         firstVertex + mesh.index(at + second),
                         firstVertex + mesh.index(at + 3 - second));
  }
  return lines;
}

}  // namespace

void printPosedObj(const BuiltFile& file, const ModelView& model,
                   std::span<const Matrix> nodeMatrices) {
  std::vector<Loaded<MeshView>> meshes;
  meshes.reserve(model.meshCount);
  for (std::size_t number = 0; number < model.meshCount; ++number)
    meshes.push_back(loadMeshOf(file, model.meshPath(number)));
  std::size_t firstVertex = 1;
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const Node node = model.node(number);
    if (node.mesh == noMesh || node.isHidden) continue;
    const MeshView& mesh = meshes[node.mesh];
    if (mesh.jointCount > node.jointCount)
      fail({file.path},
           fmt::format("'{}' has more joints than its skin", printable(model.meshPath(node.mesh))),
           "build both again");
    std::vector<Matrix> skin(node.jointCount);
    makeSkinMatrices(model, number, nodeMatrices, skin);
    print(stdout,
          fmt::format("o {}\n", node.name.empty() ? std::to_string(number) : printable(node.name)));
    print(stdout, vertexLines(mesh, nodeMatrices[number], skin));
    print(stdout, faceLines(mesh, firstVertex, file.target));
    firstVertex += mesh.vertexCount;
  }
}

}  // namespace kiln::cli
