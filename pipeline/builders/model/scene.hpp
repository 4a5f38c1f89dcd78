#pragma once

// A model file comes in, and a Scene comes out: plain data that says no more than the file does,
// and is the same for every target. Data meets this folder's files in this order:
//
//   import/importers.hpp   picks the reader by the extension, from one folder for each format
//   scene.hpp              what every reader fills, with animation.hpp and attachments.hpp
//   scene_parts.hpp        the import job, which keeps the scene in parts for other jobs
//   flatten/flatten.hpp    joins a scene into the one Mesh (mesh.hpp) that `meshes` builds
//   normals/               makes the normals and tangents that a source leaves out
//
// A Lua or JSON mesh is one Mesh already, so import/table reads it directly.

#include <map>
#include <set>

#include "pipeline/base/sources/source_file.hpp"
#include "pipeline/builders/model/animation.hpp"
#include "pipeline/builders/model/attachments.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

struct NamedWeight {
  std::string name;
  float rest = 0;
};

struct SceneNode {
  std::string name;
  std::size_t parent = 0;  // An earlier node.
  Transform local{1};
  bool isHidden = false;  // Its own instances are not drawn. Each child says that for itself.
  // What `local` was made from, if the file says. A mirror can be taken apart in several ways, and
  // a clip that moves one part relies on the others.
  std::optional<LocalTransform> parts;
  std::vector<NamedWeight> morphWeights;
};

// One shape of a morph target, or blend shape: how the vertices move when all of it applies.
struct Morph {
  struct Change {
    std::uint32_t vertex;
    Vector3 position;
    Vector3 normal;
  };

  std::size_t weight = 0;  // Counted from Instance::firstWeight.
  MorphStops stops;
  std::vector<Change> changes;  // A vertex that stays as it is has none.
  bool statesNormals = false;   // The file says how the normals change, even if none does.
};

// Of its mesh only the vertices, indices and ranges count. A normal or tangent may be zero where
// the file has none to use, and joints are places in the skin of an instance.
struct Geometry {
  Mesh mesh;  // It has no uvs, since the materials choose among uvSets; see flatten/uv_plan.hpp.
  std::vector<std::vector<Vector2>> uvSets;  // Each has a value for each vertex.
  std::vector<Morph> morphs;
  // Each of the mesh's ranges has one index into Scene::materials.
  std::vector<std::size_t> materials;
  float reach = 0;  // How far its farthest position is from the origin. importScene works it out.

  // The indices since the last call have this material.
  void endRange(std::size_t material);
};

struct Bone {
  std::size_t node;
  Transform inverseBind;  // Takes a point from the geometry's space to the node's.
};

struct Instance {
  std::size_t geometry;
  std::size_t node;
  std::vector<Bone> skin;
  // Takes the geometry to its node's space. The node's children do not inherit it.
  Transform offset{1};
  std::vector<std::size_t> materials;  // Unless it is empty, it replaces Geometry::materials.
  std::size_t firstWeight = 0;         // Where the weights of its morphs start among its node's.
  // The artist's levels of detail at which it is drawn.
  std::size_t firstLevel = 0;
  std::size_t lastLevel = SIZE_MAX;
  bool isClockwise = false;  // The fronts of its triangles are the other way round.
  // Its node names it and can hide it, but only its skin moves it. `offset` then takes the geometry
  // to the model's space.
  bool isPlacedBySkin = false;

  // Returns the node whose space `offset` leads to.
  std::size_t placingNode() const { return isPlacedBySkin ? 0 : node; }
};

template <typename Wire>
void fields(Wire& wire, Transform& it) {
  for (int at = 0; at < 16; ++at) wire(it[at / 4][at % 4]);
}

// clang-format off
template <typename Wire> void fields(Wire& wire, Bone& it) { wire(it.node, it.inverseBind); }
template <typename Wire> void fields(Wire& wire, Instance& it) { wire(it.geometry, it.node, it.skin, it.offset, it.materials, it.firstWeight, it.firstLevel, it.lastLevel, it.isClockwise, it.isPlacedBySkin); }
// clang-format on

// An image file inside the model.
struct EmbeddedImage {
  Contents bytes;
  // If the bytes lie as they are in a source, that source and their offset in it.
  std::optional<std::pair<Source, std::size_t>> place;
};

struct Scene {
  std::vector<SceneNode> nodes{1};  // The first is the root, which moves nothing.
  std::vector<ModelMaterial> materials;
  std::vector<Geometry> geometries;
  std::vector<Instance> instances;
  // The embedded images that materials use, by their numbers in the file.
  std::map<std::size_t, EmbeddedImage> images;

  std::vector<SceneClip> clips;  // No two have the same name.
  Attachments attachments;
  Conventions conventions;

  // What the file has and a mesh cannot hold.
  std::set<std::string> leftOut;
  std::vector<Diagnostic> faults;
  // These faults are errors only if the materials are built.
  std::vector<Diagnostic> materialFaults;
  std::vector<Diagnostic> attachmentFaults;  // These are reported only if the nodes are built.
  std::size_t vertexCount = 0;               // The counts are summed over all instances.
  std::size_t triangleCount = 0;
  std::size_t morphChangeCount = 0;

  std::size_t keyCount = 0;

  // Notes the first camera or light that cannot be read. The rest of the model can do without it.
  void noteBrokenAttachment(const Failure& failure);
  // Adds to keyCount, and fails if that passes its limit.
  void countKeys(std::size_t count, const Location& where);
  // Returns the place of the first among the node's.
  std::size_t addMorphWeights(std::size_t node, std::span<const NamedWeight> weights);
  // Adds to morphChangeCount, and fails if that passes its limit.
  void countMorphChanges(std::size_t count, const Location& where);
  // Refuses it if that passes a limit, and drops one that has no triangles.
  void addInstance(Instance instance, const Location& where);
};

// Returns, for each node, the transform from its space to the model's.
std::vector<Transform> placementsOf(std::span<const SceneNode> nodes);

inline constexpr std::size_t maxInstances = 2'000'000;
inline constexpr std::size_t maxAuthoredLevels = 17;

// Keeps a vertex's four heaviest joints, and notes any that it drops.
void addInfluence(Mesh& mesh, std::size_t vertex, std::uint16_t joint, float weight, Scene& scene);

}  // namespace kiln::pipeline
