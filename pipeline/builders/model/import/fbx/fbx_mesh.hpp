#pragma once

#include "pipeline/builders/model/import/fbx/fbx_document.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// One of the file's objects of the type Geometry, which several nodes may share.
struct FbxMesh {
  // One joint of the skin.
  struct Cluster {
    const FbxObject* joint;
    Transform fromMeshNode;  // Takes a point from the mesh's node to the joint, as they were bound.
  };

  // Its `materials` are places in the list of materials that each node has for itself.
  Geometry geometry;
  std::vector<std::string_view> uvSetNames;
  std::vector<Cluster> clusters;
  std::vector<NamedWeight> morphWeights;
  std::vector<const FbxObject*> channels;  // The BlendShapeChannel of each of those.
};

// It notes in the scene what is left out.
FbxMesh readFbxMesh(const FbxDocument& document, const FbxObject& source, Scene& scene);

}  // namespace kiln::pipeline
