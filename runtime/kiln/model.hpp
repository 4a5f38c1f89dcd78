// A model is a tree of nodes, some of which draw a mesh. Its meshes and its clips are files of
// their own, and each mesh is stored once however many nodes draw it. pose.hpp works out where the
// nodes are, and clip.hpp moves them.
#pragma once

#include "kiln/mesh.hpp"

namespace kiln {

// Takes a point from a node's space to its parent's: first the scale, then the rotation, and then
// the translation.
struct LocalTransform {
  std::array<float, 3> translation{};
  std::array<float, 4> rotation{0, 0, 0, 1};  // A unit quaternion, as x, y, z and w.
  std::array<float, 3> scale{1, 1, 1};        // A mirror has a negative one.

  bool operator==(const LocalTransform&) const = default;
};

inline constexpr std::uint32_t noMesh = 0xFFFFFFFF;

// The levels of an artist's LOD group at which a node is drawn. Level 0 is the most detailed.
// For a hidden node that is not in level 0, `last` is less than `first`, so that it is in no level.
struct LevelRange {
  std::uint8_t first = 0;
  std::uint8_t last = 255;
};

struct Node {
  // A NUL follows it. Names need not be unique, and a node that Kiln had to add has an empty one.
  std::string_view name;
  std::uint32_t parent;  // An earlier node, or noParent.
  std::uint32_t mesh;    // A number for ModelView::meshPath, or noMesh.
  // How many joints its skin has. If that is 0, the node's own matrix places its mesh. Otherwise
  // only the skin's matrices do.
  std::uint32_t jointCount;
  IndexRange morphWeights;  // Which of the model's morph weights shape its mesh.
  // Its mesh is not drawn, since the artist hid it or it is not in level 0. Each child says that
  // for itself.
  bool isHidden;
  LevelRange levels;
  LocalTransform rest;
};

struct SkinJoint {
  std::uint32_t node;
  Matrix inverseBind;  // Takes a point from the mesh's space to that node's.
};

// A morph target as the artist sees it: one slider, usually from 0 to 1.
struct MorphWeight {
  std::string_view name;
  float rest;
};

struct ClipOfModel {
  std::string_view name;
  std::string_view path;  // A run-time path, for viewClip.
  float duration;         // In seconds.
};

// Each format points its cameras along another axis, so the directions are given. They are in the
// node's space. Lengths are in the model's units.
struct Camera {
  std::uint32_t node = 0;
  std::array<float, 3> forward{0, 0, -1};
  std::array<float, 3> up{0, 1, 0};
  float fieldOfView = 0;  // In radians, from the bottom to the top. It is 0 if it is orthographic.
  float height = 0;       // How much an orthographic camera sees, from the bottom to the top.
  float aspect = 0;       // The width over the height, or 0 for that of the window.
  float nearPlane = 0;
  float farPlane = 0;  // This is 0 if there is none.
};

enum class LightType : std::uint32_t { Directional, Point, Spot, Area, Ambient };

constexpr const char* nameOf(LightType type) {
  constexpr std::array names{"directional", "point", "spot", "area", "ambient"};
  return type <= LightType::Ambient ? names[static_cast<std::size_t>(type)] : "unknown";
}

struct Light {
  std::uint32_t node = 0;
  LightType type = LightType::Point;
  std::array<float, 3> direction{0, 0, -1};  // Where it shines, in the node's space.
  std::array<float, 3> color{1, 1, 1};       // It is linear.
  // From glTF this is in lux for a directional light, and in candela for the others. The other
  // formats have no unit, and 1 is their usual strength.
  float intensity = 1;
  float range = 0;  // This is 0 if there is no limit.
  // A spot fades between these angles from its axis, in radians.
  float innerAngle = 0;
  float outerAngle = 0;
};

enum class PropertyType : std::uint32_t { Number, Boolean, Text, Numbers };

// A value that the artist attached to a node. Those in a nested table have names such as
// "loot.gold".
struct Property {
  std::uint32_t node;
  std::string_view name;
  PropertyType type;
  std::string_view text;  // This is empty unless it is a Text.
  Bytes numbers;          // Doubles. A Number has one, and a Boolean has 0 or 1.

  std::size_t numberCount() const { return numbers.size() / sizeof(double); }
  // Returns 0 for a number that it does not have.
  double number(std::size_t at = 0) const {
    return at < numberCount() ? recordAt<double>(numbers, at * sizeof(double)) : 0;
  }
};

// A checked model, in which every number is in range. It points into the bytes that it was made
// from, and a NUL follows each text. A function whose name starts with "find" returns the first
// match, and compares every name, so keep its answer. The others take constant time.
struct ModelView {
  std::uint32_t nodeCount = 0;
  std::uint32_t meshCount = 0;
  std::uint32_t morphWeightCount = 0;
  std::uint32_t clipCount = 0;
  std::uint32_t cameraCount = 0;
  std::uint32_t lightCount = 0;
  std::uint32_t propertyCount = 0;
  // A hash of the nodes' names, parents and rest pose. A clip fits the models that have its hash.
  std::uint64_t rigHash = 0;
  Container container{};

  Node node(std::size_t number) const;
  std::optional<std::uint32_t> findNode(std::string_view name) const;
  // Returns a run-time path.
  std::string_view meshPath(std::size_t number) const;
  // Returns what a number in the attribute `joints` of the node's mesh stands for.
  SkinJoint joint(std::size_t nodeNumber, std::size_t number) const;
  MorphWeight morphWeight(std::size_t number) const;
  std::optional<std::uint32_t> findMorphWeight(std::size_t nodeNumber, std::string_view name) const;
  ClipOfModel clip(std::size_t number) const;
  std::optional<ClipOfModel> findClip(std::string_view name) const;
  Camera camera(std::size_t number) const { return cameras.record<Camera>(number); }
  Light light(std::size_t number) const { return lights.record<Light>(number); }
  Property property(std::size_t number) const;
  std::optional<Property> findProperty(std::size_t nodeNumber, std::string_view name) const;

  // The rest is the file's own, which internal/model_format.hpp describes.
  Section nodes, restPose, order, meshes, joints, weights, clips, cameras, lights, properties,
      numbers, names;
};

Result<ModelView> viewModel(Bytes file, Target target);

}  // namespace kiln
