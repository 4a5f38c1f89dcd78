#pragma once

// Every name that people give to the parts of a mesh. Keys match without their case and
// underscores.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kiln::pipeline {

enum class Part : std::uint8_t {
  Position,
  Color,
  Normal,
  Uv,
  Uv1,
  Tangent,
  Bitangent,
  Joints,
  Weights
};
inline constexpr std::size_t partCount = 9;

struct PartSpelling {
  std::string_view name;
  std::uint32_t fewest;  // The fewest numbers that the part can have.
  std::uint32_t most;
  std::string_view keys;        // The keys that name the whole part, between spaces.
  std::string_view components;  // Between spaces, each with its spellings between slashes.
};

const PartSpelling& spellingOf(Part part);

// What a key means in a vertex.
struct VertexKey {
  std::optional<Part> part;                // An unknown key has no part.
  std::optional<std::uint32_t> component;  // A key for the whole part has no component.
};

VertexKey vertexKeyOf(std::string_view key);
// Inside a part's own table x, y, z and w always serve, too.
std::optional<std::uint32_t> componentOf(Part part, std::string_view key);

// What a key of the mesh's own table means.
struct MeshKey {
  enum Role {
    Unknown,
    Vertices,
    Parallel,
    Indices,
    KeepTriangleOrder,
    ColorBits,
    Submeshes,
    Skeleton
  } role = Unknown;
  Part part = Part::Position;  // The part that a Parallel list holds.
};

MeshKey meshKeyOf(std::string_view key);

// The known key that an unknown key of a vertex, or of the mesh's own table, is a misspelling of.
std::optional<std::string_view> intendedMeshKey(std::string_view key);

enum class Counted { Vertices, Indices, Triangles };

// What a number such as `vertexCount` counts.
std::optional<Counted> countedBy(std::string_view key);

// The corner that a key of a triangle stands for.
std::optional<std::uint32_t> cornerOf(std::string_view key);

// A word of the setting `layout`.
struct Column {
  std::string_view name;
  std::optional<Part> part;  // Nothing for a number to pass over.
  std::uint32_t width;
};

std::span<const Column> layoutColumns();

}  // namespace kiln::pipeline
