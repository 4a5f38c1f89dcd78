#pragma once

// How a mesh is compressed, for both the builder and the decoder.
//
// Beside its Compression and AttributeCodings, the file has one zstd frame. That holds the mesh's
// other sections as they are, then its indices, then its vertices. A vertex is stored as codes that
// expand to its attributes. Each code is predicted from earlier vertices, and the differences are
// split into a plane for each byte, because zstd finds far more in that than in interleaved
// numbers.

#include <algorithm>

#include "kiln/mesh.hpp"

namespace kiln {

inline constexpr Tag codingsTag{'C', 'O', 'D', 'G'};  // An AttributeCoding for each attribute.
inline constexpr Tag frameTag{'Z', 'S', 'T', 'D'};

// meshoptimizer's two. The first may rotate a triangle's corners.
enum class IndexCodec : std::uint8_t { Triangles, Sequence };
enum class VertexCodec : std::uint8_t { Planes, Meshoptimizer };

struct Compression {
  std::uint32_t indexCount;
  std::uint32_t vertexCount;
  std::uint8_t indexSize;
  std::uint8_t vertexSize;
  IndexCodec indexCodec;
  VertexCodec vertexCodec;
  // The sizes of the three parts of the frame's content.
  std::uint32_t sectionBytes;
  std::uint32_t indexBytes;
  std::uint32_t vertexBytes;
};

enum class Expansion : std::uint8_t {
  None,
  Shift,       // A u16 is its code shifted left by `exponent`, and at most 65535.
  Grid,        // A float is its code, an i32, times two to the power of `exponent`.
  Octahedral,  // The first three of four snorm8 are unfolded from the first two codes.
};

enum class Prediction : std::uint8_t {
  None,  // The codes are stored whole and not in planes, which suits values that repeat.
  Previous,
  Neighbour,
  Parallelogram
};

struct AttributeCoding {
  Attribute attribute;
  Expansion expansion;
  std::int8_t exponent;
  Prediction prediction;
  std::uint8_t zero;
};

bool isValid(const AttributeCoding& coding, std::uint32_t vertexSize);

// The unit vector for a point of an octahedron that is folded flat; 127 stands for 1 in both.
std::array<std::int8_t, 3> unfoldOctahedral(std::int8_t u, std::int8_t v);

// Turns one vertex's codes for an attribute into its value, in place.
void expand(const AttributeCoding& coding, std::byte* vertex);

// Calls visit(vertex, a, b, c) for each vertex after the first, in order. Its codes are predicted
// as a + b - c, of vertices that come before it. The mesh's indices must be in range.
template <typename Visit>
void forEachPrediction(Prediction prediction, const MeshView& mesh, Visit visit) {
  // The third corners of recent triangles, by their other two.
  struct Edge {
    std::uint32_t from, to, opposite;
  };
  std::array<Edge, 2048> edges{};
  const auto placeOf = [&](std::uint32_t from, std::uint32_t to) -> Edge& {
    return edges[(from * 67 + to) % edges.size()];
  };

  std::uint32_t next = 1;
  const std::size_t count =
      prediction == Prediction::Previous ? 0 : mesh.indices.size() / mesh.indexSize;
  for (std::size_t at = 0; at < count && next < mesh.vertexCount; at += 3) {
    const std::array corners{mesh.index(at), mesh.index(at + 1), mesh.index(at + 2)};
    for (; next <= std::ranges::max(corners); ++next) {
      const std::size_t own = std::ranges::find(corners, next) - corners.begin();
      const std::uint32_t a = corners[(own + 1) % 3];
      const std::uint32_t b = corners[(own + 2) % 3];
      const Edge& shared = placeOf(b, a);
      if (prediction == Prediction::Parallelogram && own < 3 && a != b && shared.from == b &&
          shared.to == a) {
        visit(next, a, b, shared.opposite);
      } else {
        const std::uint32_t nearby =
            own < 3 && std::min(a, b) < next ? (b < next ? b : a) : next - 1;
        visit(next, nearby, nearby, nearby);
      }
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Edge edge{corners[corner], corners[(corner + 1) % 3], corners[(corner + 2) % 3]};
      placeOf(edge.from, edge.to) = edge;
    }
  }
  for (; next < mesh.vertexCount; ++next) visit(next, next - 1, next - 1, next - 1);
}

// Calls use(Code()) with the unsigned type that is as wide as the format's numbers.
template <typename Use>
void withCodeType(AttributeFormat format, Use use) {
  const std::uint32_t size = infoOf(format).numberSize;
  size == 1 ? use(std::uint8_t{}) : size == 2 ? use(std::uint16_t{}) : use(std::uint32_t{});
}

// Between a difference and the number that is stored, whose lowest bit is the sign.
template <typename Code>
Code toZigzag(Code difference) {
  return static_cast<Code>(difference << 1 ^ (0U - (difference >> (8 * sizeof(Code) - 1))));
}

template <typename Code>
Code fromZigzag(Code stored) {
  return static_cast<Code>(stored >> 1 ^ (0U - (stored & 1U)));
}

}  // namespace kiln
