#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/fbx/fbx_animation.hpp"
#include "pipeline/builders/model/import/fbx/fbx_attachments.hpp"
#include "pipeline/builders/model/import/fbx/fbx_material.hpp"
#include "pipeline/builders/model/import/fbx/fbx_mesh.hpp"
#include "pipeline/builders/model/import/fbx/fbx_nodes.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

class FbxReader {
 public:
  explicit FbxReader(SourceFile file) : document_(std::move(file)), materials_(document_, scene_) {}

  Scene read() && {
    scene_.conventions = conventionsOf(document_);
    const std::vector<FbxNode> nodes = addFbxNodes(document_, scene_);
    for (const FbxNode& node : nodes) places_[node.model] = node.place;
    for (const FbxNode& node : nodes) {
      for (const FbxObject* geometry : node.model->sourcesOf("Geometry")) place(*geometry, node);
      addFbxAttachments(document_, node, scene_.attachments);
    }
    addFbxClips(document_, nodes, weightTracks_, scene_);
    return std::move(scene_);
  }

 private:
  // A mesh whose geometry has been moved to the scene.
  struct AddedMesh : FbxMesh {
    std::size_t number = 0;
    std::vector<std::size_t> slots;  // For each range, a place in a node's list of materials.
  };

  void place(const FbxObject& geometry, const FbxNode& node) {
    if (geometry.subtype == "Mesh") {
      addInstance(meshOf(geometry), node);
    } else if (isOneOf(geometry.subtype, "Line NurbsCurve")) {
      scene_.leftOut.emplace("curves");
    } else if (isOneOf(geometry.subtype, "Nurb Nurbs NurbsSurface Patch Subdiv TrimNurbsSurface") &&
               !scene_.nodes[node.place].isHidden) {
      scene_.faults.push_back(leftOutWarning.lossAt(
          document_.start(), fmt::format("the curved surface '{}' is left out", node.model->name),
          "export it as polygons"));
    }
  }

  const AddedMesh& meshOf(const FbxObject& geometry) {
    const auto [known, isNew] = meshes_.try_emplace(&geometry);
    AddedMesh& mesh = known->second;
    if (!isNew) return mesh;
    mesh = {readFbxMesh(document_, geometry, scene_), scene_.geometries.size()};
    mesh.slots = std::exchange(mesh.geometry.materials, {});
    scene_.geometries.push_back(std::move(mesh.geometry));
    return mesh;
  }

  void addInstance(const AddedMesh& mesh, const FbxNode& node) {
    Instance instance{.geometry = mesh.number,
                      .node = node.place,
                      .offset = node.geometric,
                      .firstWeight = scene_.addMorphWeights(node.place, mesh.morphWeights),
                      .firstLevel = node.firstLevel,
                      .lastLevel = node.lastLevel};
    for (std::size_t at = 0; at < mesh.channels.size(); ++at)
      weightTracks_.emplace(mesh.channels[at],
                            Track{node.place, TrackKind::MorphWeight, instance.firstWeight + at});
    const std::vector own = node.model->sourcesOf("Material");
    for (const std::size_t slot : mesh.slots)
      instance.materials.push_back(materials_.placeOf(
          own.empty() ? nullptr : own[slot < own.size() ? slot : 0], mesh.uvSetNames));
    if (std::vector<std::size_t>& usual = scene_.geometries[mesh.number].materials; usual.empty())
      usual.swap(instance.materials);
    for (const auto& [joint, fromMeshNode] : mesh.clusters) {
      if (!places_.contains(joint))
        fail(document_.start(),
             fmt::format("the joint '{}' is in or below a loop of parents", joint->name));
      instance.skin.push_back({places_.at(joint), fromMeshNode * node.geometric});
    }
    if (node.firstLevel <= node.lastLevel)
      scene_.addInstance(std::move(instance), document_.start());
  }

  FbxDocument document_;
  Scene scene_;
  FbxMaterials materials_;
  std::map<const FbxObject*, std::size_t> places_;  // Each model's place in the scene's nodes.
  std::map<const FbxObject*, AddedMesh> meshes_;
  FbxWeightTracks weightTracks_;
};

}  // namespace

Scene readFbx(SourceFile&& file, Context& /*context*/) { return FbxReader(std::move(file)).read(); }

}  // namespace kiln::pipeline
