#pragma once

#include "kiln/model.hpp"
#include "pipeline/builders/mesh/mesh_of_model.hpp"

namespace kiln::pipeline {

struct GraphNode : SceneNode {
  // Its place in the scene. It has none if it was added to hold a mesh of its parent's.
  std::optional<std::size_t> sceneNode;
  std::size_t mesh = noMesh;
  std::vector<Bone> skin;
  LevelRange levels;
  double reach = 0;  // How far from it, in its own space, are the vertices that it moves.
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

// It takes the scene's instances.
SceneGraph sceneGraphOf(Scene& scene, const Location& where);

// Removes the nodes that are not kept, and the meshes that only they draw. A node stays without its
// mesh if a kept one is below it or has it as a joint. `isKept` is for the scene's own nodes.
void keepOnly(SceneGraph& graph, std::vector<bool> isKept);

}  // namespace kiln::pipeline
