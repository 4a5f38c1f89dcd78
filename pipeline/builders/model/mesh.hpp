#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "kiln/mesh.hpp"
#include "kiln/morph.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

using Vector2 = std::array<float, 2>;
using Vector3 = std::array<float, 3>;
using Vector4 = std::array<float, 4>;
using Rgba16 = std::array<std::uint16_t, 4>;
using JointNumbers = std::array<std::uint16_t, 4>;

inline constexpr std::size_t maxJoints = 0x10000;

inline constexpr Rgba16 whiteVertex{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
// A channel that a byte holds exactly is a multiple of this.
inline constexpr std::uint16_t byteColorStep = 0x101;

// Two smoothing groups have a meaning of their own; see Mesh::smoothingGroups.
inline constexpr std::uint32_t flatShaded = 0;
inline constexpr std::uint32_t smoothByAngle = 0xFFFFFFFF;

struct MeshPart {
  std::string name;
  std::string material;
  bool mapsNormalsByUv1 =
      false;  // Its normal map reads `uv1`, so its tangents must follow that set.
};

struct MeshJoint {
  std::string name;
  std::uint32_t parent = noParent;
  Matrix inverseBind;
  Matrix rest;
};

// The morph targets of a Mesh. They are kept by vertex, so that they follow the vertices wherever
// those are copied, welded or reordered.
struct MeshMorphs {
  struct Change {
    std::uint32_t shape;
    Vector3 position;
    Vector3 normal;
  };

  std::vector<MorphShape> shapes;  // Their ranges of deltas are not set.
  // What all shapes do to one vertex. The first row is empty, and no two are the same.
  std::vector<std::vector<Change>> rows;
};

// What every source format is read into. All numbers are finite and all indices in range. An
// attribute is either empty or has one value for each position, as a shader will see it.
struct Mesh {
  std::vector<Vector3> positions;
  std::vector<Rgba16> colors;
  std::vector<Vector3> normals;
  std::vector<Vector2> uvs;
  std::vector<Vector4> tangents;  // The bitangent is w * cross(normal, tangent).
  std::vector<JointNumbers> joints;
  std::vector<Vector4> weights;
  std::vector<Vector2> uvs1;  // A second set, such as a light map's.

  // For generating normals: faces that meet in one group are one smooth surface. Where this is
  // empty, the angle between the faces decides.
  std::vector<std::uint32_t> smoothingGroups;
  std::vector<std::uint32_t> morphRows;  // Each vertex's place in morphs.rows, if there are morphs.
  MeshMorphs morphs;

  std::vector<std::uint32_t> indices;
  std::vector<MeshPart> submeshes;
  std::vector<float> levelErrors{0};  // The artist's own levels have none until they are measured.
  std::vector<IndexRange> ranges;     // For each level, one for each submesh.
  bool keepTriangleOrder = false;

  std::vector<MeshJoint> skeleton;
  std::optional<Quantization> quantization;

  std::size_t levelCount() const { return ranges.size() / submeshes.size(); }
  // Returns the range that holds all the submeshes of a level.
  IndexRange rangeOfLevel(std::size_t level) const {
    const IndexRange first = ranges[level * submeshes.size()];
    const IndexRange last = ranges[(level + 1) * submeshes.size() - 1];
    return {first.first, last.first + last.count - first.first};
  }
  std::span<std::uint32_t> indicesIn(IndexRange range) {
    return std::span(indices).subspan(range.first, range.count);
  }
  std::span<const std::uint32_t> indicesIn(IndexRange range) const {
    return std::span(indices).subspan(range.first, range.count);
  }
};

// Calls visit(semantic, values) for each attribute that the mesh has.
template <typename MaybeConstMesh, typename Visit>
void forEachAttribute(MaybeConstMesh& mesh, Visit visit) {
  const auto visitIfThere = [&](Semantic semantic, auto& values) {
    if (!values.empty()) visit(semantic, values);
  };
  visitIfThere(Semantic::Position, mesh.positions);
  visitIfThere(Semantic::Color, mesh.colors);
  visitIfThere(Semantic::Normal, mesh.normals);
  visitIfThere(Semantic::Uv, mesh.uvs);
  visitIfThere(Semantic::Tangent, mesh.tangents);
  visitIfThere(Semantic::Joints, mesh.joints);
  visitIfThere(Semantic::Weights, mesh.weights);
  visitIfThere(Semantic::Uv1, mesh.uvs1);
}

// Calls visit(values) for each list that has an item for each vertex.
template <typename MaybeConstMesh, typename Visit>
void forEachVertexList(MaybeConstMesh& mesh, Visit visit) {
  forEachAttribute(mesh, [&](Semantic, auto& values) { visit(values); });
  if (!mesh.smoothingGroups.empty()) visit(mesh.smoothingGroups);
  if (!mesh.morphRows.empty()) visit(mesh.morphRows);
}

// What a source says that its numbers mean. A setting can replace each of these.
struct Conventions {
  double metresPerUnit = 1;
  // Where the source's x, y and z axes point once y is up and the model's front faces +z.
  std::array<Vector3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  bool hasSrgbColors = false;  // Otherwise its vertex colours are linear.
};

// Returns the axes of a source whose x (0), y (1) or z (2) points up.
constexpr std::array<Vector3, 3> axesWithUp(std::size_t axis) {
  if (axis == 0) return {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}};
  if (axis == 2) return {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
  return Conventions().axes;
}

// A material that several meshes of one model may use.
struct SharedMaterial {
  std::size_t number = 0;  // In the scene.
  std::string tag;         // The part of its file's name that all those meshes agree on.
};

// A mesh as it was read, with the places for diagnostics. Finding a place takes time, and keeps the
// source in memory, so they are functions.
struct SourceMesh {
  Mesh mesh;
  // These are for diagnostics alone, since they may scan the whole source.
  std::function<Location()> locateVertices;
  std::function<Location()> locateIndices;
  std::function<Location(std::string_view path)> locateMaterial;  // It is null for a model.
  // Of a model: the scene's materials, the number of each submesh's, and what is wrong with them.
  // In a build the materials have only their names, since the mesh does not depend on the rest.
  std::vector<ModelMaterial> materials;
  std::vector<std::size_t> materialOfSubmesh;
  std::vector<Diagnostic> materialFaults;
  Conventions conventions;
  // If the mesh is one of several in a model, `materials` has only its own, and this has an item
  // for each of them.
  std::vector<SharedMaterial> sharedMaterials;
};

}  // namespace kiln::pipeline
