#pragma once

#include "pipeline/builders/model/import/fbx/fbx_document.hpp"
#include "pipeline/builders/model/import/fbx/fbx_transform.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// One of the file's objects of the type Model, as a node of the scene.
struct FbxNode {
  const FbxObject* model;
  std::size_t place;    // Its place in Scene::nodes.
  Transform geometric;  // Moves its own mesh, and not its children.
  // The levels of detail at which its mesh is drawn.
  std::size_t firstLevel = 0;
  std::size_t lastLevel = SIZE_MAX;
  std::optional<std::size_t> parent;  // Its place among the FbxNodes.
  bool hasUndoingNode = false;  // The scene's node before its own is for FbxPlacement::undoing.
};

// Adds the file's nodes to the scene, parents first. Pivots and FBX's ways of inheriting scale are
// worked into their local transforms.
std::vector<FbxNode> addFbxNodes(const FbxDocument& document, Scene& scene);

// Returns the unit and the axes that the file states.
Conventions conventionsOf(const FbxDocument& document);

}  // namespace kiln::pipeline
