#include "pipeline/builders/model/flatten/morphs.hpp"

#include "pipeline/builders/model/groups.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"
#include "pipeline/builders/model/normals/corner_values.hpp"
#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

bool turnsNormals(const Morph& morph) {
  return !std::ranges::all_of(morph.changes, isZero<Vector3>, &Morph::Change::normal);
}

bool isAllFlat(const Mesh& mesh) {
  return mesh.normals.empty() && !mesh.smoothingGroups.empty() &&
         std::ranges::all_of(mesh.smoothingGroups, [](auto group) { return group == flatShaded; });
}

// Gives each corner a vertex of its own, and returns the new vertices that each old one became.
Groups separateFaces(Geometry& geometry) {
  Mesh& mesh = geometry.mesh;
  Groups copies(mesh.indices, mesh.positions.size());
  const auto spread = [&]<typename Item>(std::vector<Item>& values) {
    std::vector<Item> ofCorners;
    ofCorners.reserve(mesh.indices.size());
    for (const std::uint32_t vertex : mesh.indices) ofCorners.push_back(values[vertex]);
    values = std::move(ofCorners);
  };
  forEachVertexList(mesh, spread);
  std::ranges::for_each(geometry.uvSets, spread);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
  return copies;
}

Morph morphOfCopies(const Morph& morph, const Groups& copies) {
  Morph spread{morph.weight, morph.stops, {}, morph.statesNormals};
  for (const auto& [vertex, position, normal] : morph.changes) {
    for (const std::uint32_t copy : copies[vertex])
      spread.changes.push_back({copy, position, normal});
  }
  return spread;
}

// Works out how a morph turns the normals, in time that grows with the morph and not with the mesh.
// The vertices that have one position and one normal are a point, whose faces are one smooth
// surface. After separateFaces each vertex is a point, so that each face turns by itself.
class NormalTurner {
 public:
  NormalTurner(const Mesh& mesh, bool areFacesSeparate)
      : mesh_(mesh), pointOfVertex_(mesh.positions.size()), moves_(mesh.positions.size()) {
    std::vector streams{areFacesSeparate ? streamOf(mesh.indices) : streamOf(mesh.positions)};
    if (!mesh.normals.empty()) streams.push_back(streamOf(mesh.normals));
    const std::size_t count =
        meshopt_generateVertexRemapMulti(pointOfVertex_.data(), nullptr, moves_.size(),
                                         moves_.size(), streams.data(), streams.size());
    std::vector<std::uint32_t> pointOfCorner = mesh.indices;
    for (std::uint32_t& vertex : pointOfCorner) vertex = pointOfVertex_[vertex];
    cornersOf_ = Groups(pointOfCorner, count);
    verticesOf_ = Groups(pointOfVertex_, count);
  }

  std::vector<Morph::Change> changesWithNormals(const Morph& morph) {
    for (const Morph::Change& change : morph.changes)
      moves_[change.vertex] = vectorOf(pointOf(moves_[change.vertex]) + pointOf(change.position));
    std::vector<Morph::Change> changes;
    for (const std::uint32_t point : pointsAround(morph)) {
      const Point turn = normalOf(point, 1) - normalOf(point, 0);
      const Vector3 normal = glm::length(turn) > 1e-4 ? vectorOf(turn) : Vector3();
      for (const std::uint32_t vertex : verticesOf_[point]) {
        if (!isZero(moves_[vertex]) || !isZero(normal))
          changes.push_back({vertex, moves_[vertex], normal});
      }
    }
    for (const Morph::Change& change : morph.changes) moves_[change.vertex] = {};
    return changes;
  }

 private:
  // Returns the points of all triangles that the morph moves.
  std::set<std::uint32_t> pointsAround(const Morph& morph) const {
    std::set<std::uint32_t> moved;
    for (const Morph::Change& change : morph.changes) moved.insert(pointOfVertex_[change.vertex]);
    std::set<std::uint32_t> around;
    for (const std::uint32_t point : moved) {
      for (const std::uint32_t corner : cornersOf_[point]) {
        for (std::size_t steps = 0; steps < 3; ++steps)
          around.insert(pointOfVertex_[mesh_.indices[cornerAfter(corner, steps)]]);
      }
    }
    return around;
  }

  Point normalOf(std::uint32_t point, double share) const {
    Point sum(0);
    for (const std::uint32_t corner : cornersOf_[point]) {
      const auto place = [&](std::size_t steps) {
        const std::uint32_t vertex = mesh_.indices[cornerAfter(corner, steps)];
        return pointOf(mesh_.positions[vertex]) + share * pointOf(moves_[vertex]);
      };
      sum += glm::cross(place(1) - place(0), place(2) - place(0));
    }
    return directionOf(sum);
  }

  const Mesh& mesh_;
  std::vector<std::uint32_t> pointOfVertex_;
  std::vector<Vector3> moves_;  // These are zero between calls.
  Groups cornersOf_;
  Groups verticesOf_;
};

}  // namespace

void bakeMorphs(Mesh& mesh, std::span<const Morph> morphs, std::span<const NamedWeight> weights,
                const Location& where) {
  bool hasTurned = false;
  for (const Morph& morph : morphs) {
    const float share = morph.stops.shareAt(weights[morph.weight].rest);
    if (share == 0) continue;
    const auto add = [&](Vector3& value, const Vector3& change) {
      for (std::size_t axis = 0; axis < 3; ++axis) value[axis] += share * change[axis];
      if (!std::isfinite(value[0] + value[1] + value[2]))
        fail(where, "a morph takes a vertex past what a float can hold");
    };
    for (const Morph::Change& change : morph.changes) {
      add(mesh.positions[change.vertex], change.position);
      if (!mesh.normals.empty()) add(mesh.normals[change.vertex], change.normal);
    }
    hasTurned |= turnsNormals(morph);
  }
  if (!hasTurned) return;
  for (Vector3& normal : mesh.normals) normal = vectorOf(directionOf(pointOf(normal)));
}

std::uint32_t MorphGatherer::shapeFor(std::size_t weight, MorphStops stops) {
  const auto [known, isNew] = shapeNumbers_.try_emplace({weight, stops.full}, all_.shapes.size());
  if (isNew) all_.shapes.push_back({static_cast<std::uint32_t>(weight), stops});
  return known->second;
}

void MorphGatherer::add(Geometry& geometry, std::span<const Morph> morphs,
                        const Instance& instance) {
  if (morphs.empty()) return;
  Mesh& piece = geometry.mesh;
  // Two flat faces may share a normal at rest, and part when a morph folds them.
  const bool isFlat = shadesFacesFlat_ && isAllFlat(piece);
  const Groups copies = isFlat ? separateFaces(geometry) : Groups();
  NormalTurner turner(piece, isFlat);
  MeshMorphs own{{}, std::vector<std::vector<MeshMorphs::Change>>(piece.positions.size())};
  for (const Morph& stated : morphs) {
    const Morph morph = isFlat ? morphOfCopies(stated, copies) : stated;
    const std::uint32_t shape = shapeFor(instance.firstWeight + morph.weight, morph.stops);
    const std::vector changes = morph.statesNormals || turnsNormals(morph)
                                    ? morph.changes
                                    : turner.changesWithNormals(morph);
    requireFewMorphChanges(changeCount_ += changes.size(), {});
    for (const auto& [vertex, position, normal] : changes)
      own.rows[vertex].push_back({shape, position, normal});
  }
  transformMorphs(own, instance.offset);
  for (std::vector<MeshMorphs::Change>& row : own.rows) {
    const auto [known, isNew] = rowNumbers_.try_emplace(
        std::string(asText(std::as_bytes(std::span(row)))), all_.rows.size());
    if (isNew) all_.rows.push_back(std::move(row));
    piece.morphRows.push_back(known->second);
  }
}

}  // namespace kiln::pipeline
