#include "pipeline/builders/model/import/table/mesh_spellings.hpp"

#include <algorithm>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr PartSpelling parts[partCount] = {
    {"position", 3, 3, "position pos", "x/px y/py z/pz"},
    {"color", 3, 4, "color colour", "r/red g/green b/blue a/alpha"},
    {"normal", 3, 3, "normal", "nx ny nz"},
    {"uv", 2, 3, "uv texcoord texturecoordinate", "u/s v/t"},
    {"uv1", 2, 2, "uv1 texcoord1 texturecoordinate1", "u1 v1"},
    {"tangent", 3, 4, "tangent", "tx ty tz tw"},
    {"bitangent", 3, 3, "bitangent binormal", "btx/bx bty/by btz/bz"},
    {"joints", 1, 4, "joints jointindices boneindices", "j0 j1 j2 j3"},
    {"weights", 1, 4, "weights jointweights boneweights", "w0 w1 w2 w3"},
};

constexpr Column columns[] = {
    {"position", Part::Position, 3},
    {"color", Part::Color, 4},
    {"rgb", Part::Color, 3},
    {"normal", Part::Normal, 3},
    {"uv", Part::Uv, 2},
    {"tangent", Part::Tangent, 3},
    {"bitangent", Part::Bitangent, 3},
    {"joints", Part::Joints, 4},
    {"weights", Part::Weights, 4},
    {"uv1", Part::Uv1, 2},
    {"skip", std::nullopt, 1},
};

constexpr std::string_view vertexWords = "verticies vertices vertexes vertex verts vert ver";
constexpr std::string_view indexWords =
    "indicies indices indexes indice index elements element ind";
constexpr std::string_view triangleWords = "triangles triangle tris tri faces face";
constexpr std::string_view listWords = "data buffer array list s";
constexpr std::string_view corners = "u/a/x v/b/y w/c/z";
constexpr std::string_view axes = "x y z w";

std::optional<std::uint32_t> placeAmong(std::string_view key, std::string_view components) {
  std::uint32_t place = 0;
  for (const std::string_view spellings : split(components, ' ')) {
    if (isOneOf(key, spellings, '/')) return place;
    ++place;
  }
  return std::nullopt;
}

// The first of the words that the key starts with is taken off it.
bool takePrefix(std::string_view& key, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) {
    if (!key.starts_with(word)) continue;
    key.remove_prefix(word.size());
    return true;
  }
  return false;
}

// Whether the key is one of the words, perhaps followed by "data", "buffer" or a plural's "s".
bool namesListOf(std::string_view key, std::string_view words) {
  if (!takePrefix(key, words)) return false;
  while (takePrefix(key, listWords)) {
  }
  return key.empty();
}

// Such as "color", "colors" or "vertexcolordata".
std::optional<Part> partNamed(std::string_view key) {
  takePrefix(key, vertexWords);
  for (std::size_t part = 0; part < partCount; ++part) {
    if (namesListOf(key, parts[part].keys)) return static_cast<Part>(part);
  }
  return std::nullopt;
}

}  // namespace

const PartSpelling& spellingOf(Part part) { return parts[static_cast<std::size_t>(part)]; }

VertexKey vertexKeyOf(std::string_view key) {
  const std::string folded = foldKey(key);
  for (std::size_t part = 0; part < partCount; ++part) {
    const auto component = placeAmong(folded, parts[part].components);
    if (component) return {static_cast<Part>(part), component};
  }
  return {partNamed(folded)};
}

std::optional<std::uint32_t> componentOf(Part part, std::string_view key) {
  const std::string folded = foldKey(key);
  if (part == Part::Uv && folded == "w") return 2;
  auto own = placeAmong(folded, spellingOf(part).components);
  if (!own && part == Part::Uv1) own = placeAmong(folded, spellingOf(Part::Uv).components);
  const auto component = own ? own : placeAmong(folded, axes);
  return component < spellingOf(part).most ? component : std::nullopt;
}

MeshKey meshKeyOf(std::string_view key) {
  const std::string folded = foldKey(key);
  if (folded == "keeptriangleorder") return {MeshKey::KeepTriangleOrder};
  if (folded == "colorbits") return {MeshKey::ColorBits};
  if (folded == "submeshes") return {MeshKey::Submeshes};
  if (folded == "skeleton") return {MeshKey::Skeleton};
  if (const auto part = partNamed(folded)) {
    return {part == Part::Position ? MeshKey::Vertices : MeshKey::Parallel, *part};
  }
  if (folded.starts_with("ver") && !folded.starts_with("version")) return {MeshKey::Vertices};
  const bool isIndices = folded.starts_with("ind") || namesListOf(folded, indexWords) ||
                         namesListOf(folded, triangleWords);
  return {isIndices ? MeshKey::Indices : MeshKey::Unknown};
}

std::optional<std::string_view> intendedMeshKey(std::string_view key) {
  const std::string folded = foldKey(key);
  std::string_view rest = folded;
  takePrefix(rest, vertexWords);
  std::vector<std::string_view> names{"submeshes", "skeleton"};
  for (const PartSpelling& part : parts)
    std::ranges::copy(split(part.keys, ' '), std::back_inserter(names));
  for (const std::string_view name : names) {
    for (const std::string_view ending : {"", "s", "data"}) {
      if (name.size() > 4 && isMisspelling(rest, std::string(name).append(ending)) &&
          (ending.empty() || rest.ends_with(ending)))
        return name;
    }
  }
  return std::nullopt;
}

std::optional<Counted> countedBy(std::string_view key) {
  const std::string folded = foldKey(key);
  std::string_view subject = folded;
  if (subject.ends_with("count")) {
    subject.remove_suffix(std::string_view("count").size());
  } else if (!takePrefix(subject, "numberof numof num countof")) {
    return std::nullopt;
  }
  if (namesListOf(subject, vertexWords) || partNamed(subject) == Part::Position) {
    return Counted::Vertices;
  }
  if (namesListOf(subject, indexWords)) return Counted::Indices;
  if (namesListOf(subject, triangleWords)) return Counted::Triangles;
  return std::nullopt;
}

std::optional<std::uint32_t> cornerOf(std::string_view key) {
  return placeAmong(foldKey(key), corners);
}

std::span<const Column> layoutColumns() { return columns; }

}  // namespace kiln::pipeline
