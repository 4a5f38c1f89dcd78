#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "kiln/mesh.hpp"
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

struct MeshPart {
  std::string name;
  std::string material;
};

struct MeshJoint {
  std::string name;
  std::uint32_t parent = noParent;
  Matrix inverseBind;
  Matrix rest;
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

  std::vector<std::uint32_t> indices;
  std::vector<MeshPart> submeshes;
  std::vector<float> levelErrors{0};
  std::vector<IndexRange> ranges;  // For each level, one for each submesh.
  bool keepTriangleOrder = false;

  std::vector<MeshJoint> skeleton;
  std::optional<Quantization> quantization;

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

// A mesh as it was read, with the places for diagnostics. Finding a place takes time, and keeps the
// source in memory, so they are functions.
struct SourceMesh {
  Mesh mesh;
  std::function<Location()> locateVertices;
  std::function<Location()> locateIndices;
  // Of a model: the scene's materials, the number of each submesh's, and what is wrong with them.
  // In a build the materials have only their names, since the mesh does not depend on the rest.
  std::vector<ModelMaterial> materials;
  std::vector<std::size_t> materialOfSubmesh;
  std::vector<Diagnostic> materialFaults;
};

}  // namespace kiln::pipeline
