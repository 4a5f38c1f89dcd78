#pragma once

// What an importer makes of a file: a scene, before its pieces are joined into one Mesh.

#include <set>

#include "pipeline/builders/model/mesh_limits.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

struct SceneNode {
  std::string name;
  std::size_t parent = 0;  // An earlier node.
  Transform local{1};
};

// Of its mesh only the attributes, indices and ranges count. A normal or tangent may be zero where
// the file has none to use, and joints are places in the skin of an instance.
struct Geometry {
  Mesh mesh;
  std::vector<std::size_t> materials;  // One for each range.

  // The indices since the last call have this material.
  void endRange(std::size_t material);
};

struct Bone {
  std::size_t node;
  Transform inverseBind;  // From the geometry to the node.
};

struct Instance {
  std::size_t geometry;
  std::size_t node;
  std::vector<Bone> skin;
};

struct Scene {
  std::vector<SceneNode> nodes{1};  // The first is the root, which moves nothing.
  std::vector<ModelMaterial> materials;
  std::vector<Geometry> geometries;
  std::vector<Instance> instances;

  // What the file has and a mesh cannot hold.
  std::set<std::string> leftOut;
  std::vector<Diagnostic> materialFaults;  // These are losses only if the materials are built.
  std::size_t clipCount = 0;
  std::size_t vertexCount = 0;  // Of all instances.
  std::size_t triangleCount = 0;

  // Refuses it if that passes a limit, and drops one that has no triangles.
  void addInstance(Instance instance, const Location& where);
};

// Keeps a vertex's four heaviest joints, and notes any that it drops.
void addInfluence(Mesh& mesh, std::size_t vertex, std::uint16_t joint, float weight, Scene& scene);

}  // namespace kiln::pipeline
