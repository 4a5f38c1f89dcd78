#pragma once

#include "kiln/model.hpp"
#include "pipeline/builders/mesh/mesh_of_model.hpp"

namespace kiln::pipeline {

struct GraphNode : SceneNode {
  std::size_t mesh = noMesh;
  std::vector<Bone> skin;
};

struct GraphMesh {
  std::string tag;  // For its file's name.
  MeshOfModel contents;
};

// A scene in which a node draws at most one mesh. It is still in the source's unit and axes.
struct SceneGraph {
  // The scene's own nodes come first. The very first is the root, which a .kmodel does not store.
  std::vector<GraphNode> nodes;
  std::vector<GraphMesh> meshes;  // No two are the same.
};

// It takes the scene's instances, and notes in the scene what it leaves out.
SceneGraph sceneGraphOf(Scene& scene, const Location& where);

// Removes the nodes that are not kept, and the meshes that only they draw. A node stays without its
// mesh if a kept one is below it or has it as a joint. `isKept` is for the scene's own nodes.
void keepOnly(SceneGraph& graph, std::vector<bool> isKept);

}  // namespace kiln::pipeline
