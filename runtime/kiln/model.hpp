// A model is a tree of nodes, some of which draw a mesh. The meshes are files of their own, and
// each is stored once however many nodes draw it. pose.hpp works out where the nodes are.
#pragma once

#include "kiln/mesh.hpp"

namespace kiln {

// Takes a point from a node's space to its parent's: first the scale, then the rotation, and then
// the translation.
struct LocalTransform {
  std::array<float, 3> translation{};
  std::array<float, 4> rotation{0, 0, 0, 1};  // A unit quaternion, as x, y, z and w.
  std::array<float, 3> scale{1, 1, 1};        // A mirror has a negative one.
};

inline constexpr std::uint32_t noMesh = 0xFFFFFFFF;

struct Node {
  // A NUL follows it. Names need not be unique, and a node that Kiln had to add has an empty one.
  std::string_view name;
  std::uint32_t parent;  // An earlier node, or noParent.
  std::uint32_t mesh;    // A number for ModelView::meshPath, or noMesh.
  // How many joints its skin has. If that is 0, the node's own matrix places its mesh. Otherwise
  // only the skin's matrices do.
  std::uint32_t jointCount;
  bool isHidden;  // The artist hid its mesh. Each child says that for itself.
  LocalTransform rest;
};

struct SkinJoint {
  std::uint32_t node;
  Matrix inverseBind;  // Takes a point from the mesh's space to that node's.
};

// A checked model, in which every number is in range. It points into the bytes that it was made
// from. Only findNode takes more than constant time.
struct ModelView {
  std::uint32_t nodeCount = 0;
  std::uint32_t meshCount = 0;
  Container container{};

  Node node(std::size_t number) const;
  // Returns the first node of that name. It compares every name, so keep the number.
  std::optional<std::uint32_t> findNode(std::string_view name) const;
  // Returns a run-time path, which a NUL follows.
  std::string_view meshPath(std::size_t number) const;
  // Returns what a number in the attribute `joints` of the node's mesh stands for.
  SkinJoint joint(std::size_t nodeNumber, std::size_t number) const;

  Section nodes, meshes, joints, names;
};

Result<ModelView> viewModel(Bytes file, Target target);

inline constexpr Tag nodesTag{'N', 'O', 'D', 'E'};       // NodeRecords.
inline constexpr Tag meshPathsTag{'M', 'E', 'S', 'H'};   // An offset in namesTag for each mesh.
inline constexpr Tag skinJointsTag{'S', 'K', 'I', 'N'};  // The SkinJoints of all skins.

struct NodeRecord {
  std::uint32_t name = 0;  // An offset in the section namesTag.
  std::uint32_t parent = noParent;
  std::uint32_t mesh = noMesh;
  std::uint32_t firstJoint = 0;
  std::uint32_t jointCount = 0;
  std::uint32_t isHidden = 0;
  LocalTransform rest;
};
static_assert(sizeof(NodeRecord) == 64);

}  // namespace kiln
