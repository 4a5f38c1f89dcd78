// One of the meshes that the nodes of a .kmodel draw.
#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// The payload of its job. That job is of the type `meshes`, and its source is the model.
struct MeshOfModel {
  static constexpr std::string_view kind = "mesh of a model";
  std::vector<Instance> pieces;  // Neither their nodes nor their skins count.
  // The joints of the pieces' skin, which has `skinSize`, and after those perhaps one for the
  // vertices that have no weight.
  std::vector<MeshJoint> skeleton;
  std::size_t skinSize = 0;
  bool isMirrored = false;                // It is drawn with a matrix that mirrors.
  std::vector<SharedMaterial> materials;  // The pieces number their materials by this list.
};

// clang-format off
template <typename Wire> void fields(Wire& wire, MeshJoint& it) { wire(it.name, it.parent, it.inverseBind, it.rest); }
template <typename Wire> void fields(Wire& wire, MeshOfModel& it) { wire(it.pieces, it.skeleton, it.skinSize, it.isMirrored, it.materials); }
template <typename Wire> void fields(Wire& wire, SharedMaterial& it) { wire(it.number, it.tag); }
// clang-format on

// Joins the pieces in their node's space.
SourceMesh readMeshOfModel(const Job& job, const MeshOfModel& wanted, Context& context);

// Turns the triangles and the bitangents over, so that a matrix which mirrors sets them right.
void prepareForMirror(Mesh& mesh);

}  // namespace kiln::pipeline
