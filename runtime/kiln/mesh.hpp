#pragma once

#include <optional>
#include <string_view>

#include "kiln/container.hpp"
#include "kiln/vertex_layout.hpp"

namespace kiln {

struct Bounds {
  std::array<float, 3> min;
  std::array<float, 3> max;
};

// A stored position p stands for offset + scale * p, which a game folds into its model matrix. The
// errors are the largest that any vertex has.
struct Quantization {
  std::array<float, 3> offset{};
  float scale = 1;
  std::uint32_t positionBits = 0;  // This is 0 where positions are floats.
  float positionError = 0;         // A distance, in the model's units.
  float normalError = 0;           // The error of the normals, in degrees.
  float uvError = 0;

  std::array<float, 3> restore(const std::array<float, 3>& stored) const {
    if (positionBits == 0) return stored;
    return {offset[0] + scale * stored[0], offset[1] + scale * stored[1],
            offset[2] + scale * stored[2]};
  }
};

struct IndexRange {
  std::uint32_t first;
  std::uint32_t count;

  bool isWithin(std::size_t size) const { return std::uint64_t{first} + count <= size; }
};

// A closing NUL follows each text.
struct Submesh {
  std::string_view name;
  std::string_view material;  // A run-time path, or empty.
  Bounds bounds;
};

using Matrix = std::array<float, 16>;  // A 4 x 4 matrix, stored by columns.
inline constexpr std::uint32_t noParent = 0xFFFFFFFF;

struct Joint {
  std::string_view name;
  std::uint32_t parent;  // A parent comes before its children.
  Matrix inverseBind;    // Takes a point from the mesh's space to the joint's.
  // Takes a point from the joint's space to its parent's, in the pose that the source has.
  Matrix rest;
};

// A list of triangles that is safe to draw: every index is below vertexCount, every attribute lies
// inside its vertex, and every joint is in the skeleton. It points into the bytes that it was made
// from.
struct MeshView {
  // How many indices the whole mesh has at level 0, which comes first.
  std::uint32_t indexCount = 0;
  std::uint32_t indexSize = 0;  // 2 or 4 bytes.
  Bytes indices;                // The indices of all levels, one level after another.
  std::uint32_t vertexCount = 0;
  std::uint32_t vertexSize = 0;
  Bytes vertices;
  VertexLayout layout;
  std::optional<Bounds> bounds;  // A classic file has none.
  std::optional<Quantization> quantization;
  std::uint32_t submeshCount = 1;
  std::uint32_t levelCount = 1;
  std::uint32_t jointCount = 0;
  Container container{};
  std::uint32_t morphShapeCount = 0;  // See morph.hpp.

  std::uint32_t index(std::size_t position) const;
  // For work on the processor. A position comes out in the model's units.
  std::array<float, 4> value(std::size_t vertex, const Attribute& attribute) const;

  Submesh submesh(std::size_t number) const;
  // How far the level's surface is from that of level 0, in the model's units.
  float levelError(std::size_t level) const;
  IndexRange range(std::size_t level, std::size_t submeshNumber) const;

  Joint joint(std::size_t number) const;
};

// A compressed mesh is the error Compressed: see compressed_mesh.hpp.
Result<MeshView> viewMesh(Bytes file, Target target);
Result<MeshView> viewMeshSections(const Container& container);
// A classic file does not describe its vertices: pass the `attributes` that it was built with.
Result<MeshView> viewClassicMesh(Bytes file, std::span<const Semantic> attributes);

// The sections of a native mesh.
inline constexpr Tag indicesTag{'I', 'N', 'D', 'X'};     // u16 or u32 records.
inline constexpr Tag verticesTag{'V', 'E', 'R', 'T'};    // One record for each vertex.
inline constexpr Tag attributesTag{'A', 'T', 'T', 'R'};  // Attribute records.
inline constexpr Tag boundsTag{'B', 'N', 'D', 'S'};      // One Bounds.
// These are there only where they are needed, and the first three only together.
inline constexpr Tag submeshesTag{'S', 'U', 'B', 'M'};  // SubmeshRecords.
inline constexpr Tag levelsTag{'L', 'E', 'V', 'L'};     // A float for each level: its error.
inline constexpr Tag rangesTag{'R', 'N', 'G',
                               'E'};  // For each level, an IndexRange for each submesh.
inline constexpr Tag quantizationTag{'Q', 'U', 'A', 'N'};  // One Quantization.
inline constexpr Tag jointsTag{'J', 'O', 'I', 'N'};        // JointRecords.
// A compressed mesh has these sections in place of all others.
inline constexpr Tag compressionTag{'C', 'O', 'M', 'P'};

// A text is its offset in the section namesTag.
struct SubmeshRecord {
  std::uint32_t name;
  std::uint32_t material;
  Bounds bounds;
};

struct JointRecord {
  std::uint32_t name;
  std::uint32_t parent;
  Matrix inverseBind;
  Matrix rest;
};

// A classic mesh is the index count, the indices, the vertex count and the vertices.
using ClassicCount = std::uint16_t;
using ClassicIndex = std::uint16_t;

}  // namespace kiln
