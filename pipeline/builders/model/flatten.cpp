#include "pipeline/builders/model/flatten.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/normals_and_tangents.hpp"
#include "pipeline/builders/model/skeleton.hpp"
#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

std::vector<Transform> placementsOf(std::span<const SceneNode> nodes) {
  std::vector<Transform> placements{Transform(1)};
  for (const SceneNode& node : nodes.subspan(1))
    placements.push_back(placements[node.parent] * node.local);
  return placements;
}

// Where only some pieces have an attribute, the others get `missing`.
template <typename Item>
void append(std::vector<Item>& all, std::size_t before, std::vector<Item>& more, std::size_t count,
            Item missing = {}) {
  if (all.empty() && more.empty()) return;
  if (before == 0) return all.swap(more);
  all.resize(before, missing);
  all.insert(all.end(), more.begin(), more.end());
  all.resize(before + count, missing);
}

void appendVertices(Mesh& all, Mesh& more) {
  const std::size_t before = all.positions.size();
  const std::size_t count = more.positions.size();
  append(all.positions, before, more.positions, count);
  append(all.colors, before, more.colors, count, whiteVertex);
  append(all.normals, before, more.normals, count);
  append(all.uvs, before, more.uvs, count);
  append(all.uvs1, before, more.uvs1, count);
  append(all.tangents, before, more.tangents, count);
  append(all.joints, before, more.joints, count);
  append(all.weights, before, more.weights, count);
  if (before == 0) return;
  for (std::uint32_t& index : more.indices) index += static_cast<std::uint32_t>(before);
}

class SubmeshLists {
 public:
  explicit SubmeshLists(std::span<const ModelMaterial> materials)
      : materials_(materials), lists_(materials.size()) {}

  void add(Mesh& piece, std::span<const std::size_t> materials) {
    for (std::size_t range = 0; range < materials.size(); ++range) {
      std::vector<std::uint32_t>& list = lists_[materials[range]];
      if (list.empty()) order_.push_back(materials[range]);
      if (list.empty() && materials.size() == 1) return list.swap(piece.indices);
      const auto indices = piece.indicesIn(piece.ranges[range]);
      list.insert(list.end(), indices.begin(), indices.end());
    }
  }

  // Returns the material of each submesh.
  std::vector<std::size_t> moveTo(Mesh& mesh) {
    for (const std::size_t material : order_) {
      std::vector<std::uint32_t>& list = lists_[material];
      mesh.submeshes.push_back({materials_[material].name});
      mesh.ranges.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                             static_cast<std::uint32_t>(list.size())});
      append(mesh.indices, mesh.indices.size(), list, list.size());
    }
    return order_;
  }

 private:
  std::span<const ModelMaterial> materials_;
  std::vector<std::vector<std::uint32_t>> lists_;
  std::vector<std::size_t> order_;
};

void reportLeftOut(const Scene& scene, const Location& where, Context& context) {
  for (const Diagnostic& fault : scene.faults) context.report(fault);
  if (!scene.leftOut.empty()) {
    context.report(
        leftOutWarning.at(where, fmt::format("a mesh cannot hold these, so they are left out: {}",
                                             join(scene.leftOut, "; "))));
  }
  if (scene.clipCount > 0) {
    context.report(animationWarning.at(
        where,
        fmt::format("animation clips are not imported, and the model has {}", scene.clipCount)));
  }
}

}  // namespace

SourceMesh flatten(Scene scene, const Location& where, Context& context) {
  if (scene.instances.empty())
    fail(where, "the model has no triangles", "export faces; points and lines are not imported");
  const std::vector<Transform> placements = placementsOf(scene.nodes);
  const bool isSkinned =
      std::ranges::any_of(scene.instances, [](const Instance& it) { return !it.skin.empty(); });
  std::vector<std::size_t> usesLeft(scene.geometries.size());
  for (const Instance& instance : scene.instances) ++usesLeft[instance.geometry];

  Mesh mesh;
  SkeletonBuilder skeleton(scene.nodes, where);
  SubmeshLists submeshes(scene.materials);
  for (const Instance& instance : scene.instances) {
    Geometry& geometry = scene.geometries[instance.geometry];
    Mesh piece =
        --usesLeft[instance.geometry] == 0 ? std::move(geometry.mesh) : Mesh(geometry.mesh);
    if (isSkinned) {
      skeleton.bind(piece, instance, placements[instance.node]);
    } else {
      piece.joints.clear();
      piece.weights.clear();
    }
    transformMesh(piece, placements[instance.node], where);
    appendVertices(mesh, piece);
    submeshes.add(piece, geometry.materials);
  }
  std::vector<std::size_t> materialOfSubmesh = submeshes.moveTo(mesh);
  skeleton.finish(mesh);

  // A piece without normals is flat, as glTF has it.
  if (!mesh.normals.empty()) completeNormals(mesh, 0);
  if (!mesh.normals.empty() && !mesh.tangents.empty()) completeTangents(mesh);

  reportLeftOut(scene, where, context);
  const auto locate = [where] { return Location(where); };
  return {std::move(mesh),
          locate,
          locate,
          std::move(scene.materials),
          std::move(materialOfSubmesh),
          std::move(scene.materialFaults)};
}

}  // namespace kiln::pipeline
