#pragma once

#include <optional>

#include "kiln/format.hpp"
#include "kiln/result.hpp"

namespace kiln {

// The values are stored in files, and are the locations of vertex inputs that do not give their
// own.
enum class Semantic : std::uint8_t { Position, Color, Normal, Uv, Tangent };

inline constexpr std::array allSemantics{Semantic::Position, Semantic::Color, Semantic::Normal,
                                         Semantic::Uv, Semantic::Tangent};

enum class AttributeFormat : std::uint8_t { Float2 = 1, Float3, Float4, Unorm8x4 };

constexpr const char* nameOf(Semantic semantic) {
  switch (semantic) {
    case Semantic::Position: return "position";
    case Semantic::Color: return "color";
    case Semantic::Normal: return "normal";
    case Semantic::Uv: return "uv";
    case Semantic::Tangent: return "tangent";
  }
  return "unknown";
}

// In bytes; zero for a format that this runtime does not know.
constexpr std::uint32_t sizeOf(AttributeFormat format) {
  switch (format) {
    case AttributeFormat::Float2: return 8;
    case AttributeFormat::Float3: return 12;
    case AttributeFormat::Float4: return 16;
    case AttributeFormat::Unorm8x4: return 4;
  }
  return 0;
}

struct Attribute {
  Semantic semantic;
  AttributeFormat format;
  std::uint16_t offset;  // In bytes from the start of a vertex.
};
static_assert(sizeof(Attribute) == 4);

// The attributes of a vertex; at most one for each semantic.
class VertexLayout {
 public:
  // The attributes one after another in their usual formats. Repeats are left out.
  static VertexLayout packed(std::span<const Semantic> semantics);

  // False, and nothing is added, if the attribute is unknown or its semantic is there already.
  bool add(Attribute attribute);

  std::span<const Attribute> attributes() const { return {attributes_.data(), count_}; }
  const Attribute* find(Semantic semantic) const;
  // Where the last attribute ends.
  std::uint32_t size() const;

 private:
  std::array<Attribute, allSemantics.size()> attributes_{};
  std::size_t count_ = 0;
};

struct Bounds {
  std::array<float, 3> min;
  std::array<float, 3> max;
};

// A list of triangles that is safe to draw: every index is below vertexCount, and every attribute
// lies inside its vertex. It points into the bytes that it was made from.
struct MeshView {
  std::uint32_t indexCount = 0;
  std::uint32_t indexSize = 0;  // 2 or 4 bytes.
  Bytes indices;
  std::uint32_t vertexCount = 0;
  std::uint32_t vertexSize = 0;
  Bytes vertices;
  VertexLayout layout;
  std::optional<Bounds> bounds;  // A classic file has none.

  std::uint32_t index(std::size_t position) const;
};

Result<MeshView> viewMesh(Bytes file, Target target);

// A classic file does not describe its vertices: pass the `attributes` that it was built with.
Result<MeshView> viewClassicMesh(Bytes file, std::span<const Semantic> attributes);

// The sections of a native mesh.
inline constexpr Tag indicesTag{'I', 'N', 'D', 'X'};     // u16 or u32 records.
inline constexpr Tag verticesTag{'V', 'E', 'R', 'T'};    // One record for each vertex.
inline constexpr Tag attributesTag{'A', 'T', 'T', 'R'};  // Attribute records.
inline constexpr Tag boundsTag{'B', 'N', 'D', 'S'};      // One Bounds.

// A classic mesh is the index count, the indices, the vertex count and the vertices.
using ClassicCount = std::uint16_t;
using ClassicIndex = std::uint16_t;

}  // namespace kiln
