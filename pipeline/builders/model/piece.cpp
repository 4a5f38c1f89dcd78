#include "pipeline/builders/model/piece.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace kiln::pipeline {
namespace {

template <typename Item>
void append(std::vector<Item>& all, std::size_t before, std::vector<Item>& more, std::size_t count,
            Item missing = {}) {
  if (all.empty() && more.empty()) return;
  if (before == 0) return all.swap(more);
  all.resize(before, missing);
  all.insert(all.end(), more.begin(), more.end());
  all.resize(before + count, missing);
}

// A modelling program falls back on the first set where an image names one that is not there.
void followPlan(Geometry& geometry, const UvPlan& plan, bool areMaterialsBuilt,
                const Location& where) {
  auto& sets = geometry.uvSets;
  if (sets.empty()) return;
  const auto& [first, second] = plan.slots;
  if (second.mapping.set < sets.size())
    geometry.mesh.uvs1 = uvsFor(second, sets[second.mapping.set], areMaterialsBuilt, where);
  geometry.mesh.uvs =
      uvsFor(first, std::move(sets[first.mapping.set < sets.size() ? first.mapping.set : 0]),
             areMaterialsBuilt, where);
}

// Returns one range of the geometry, with only the vertices that it uses.
Geometry rangeAlone(const Geometry& whole, IndexRange range) {
  Geometry part;
  std::vector<std::uint32_t> used;
  std::unordered_map<std::uint32_t, std::uint32_t> places;
  for (const std::uint32_t vertex : whole.mesh.indicesIn(range)) {
    const auto [place, isNew] = places.try_emplace(vertex, used.size());
    if (isNew) used.push_back(vertex);
    part.mesh.indices.push_back(place->second);
  }
  const auto pick = [&]<typename Item>(const std::vector<Item>& values) {
    std::vector<Item> picked;
    for (std::size_t at = 0; at < used.size() && !values.empty(); ++at)
      picked.push_back(values[used[at]]);
    return picked;
  };
  const auto copy = [&](auto... lists) { ((part.mesh.*lists = pick(whole.mesh.*lists)), ...); };
  copy(&Mesh::positions, &Mesh::colors, &Mesh::normals, &Mesh::tangents, &Mesh::joints,
       &Mesh::weights, &Mesh::smoothingGroups);
  std::ranges::transform(whole.uvSets, std::back_inserter(part.uvSets), pick);
  return part;
}

}  // namespace

void bakeMorphs(Mesh& mesh, std::span<const Morph> morphs, std::span<const float> weights,
                const Location& where) {
  bool turnsNormals = false;
  for (std::size_t number = 0; number < std::min(weights.size(), morphs.size()); ++number) {
    if (weights[number] == 0) continue;
    const auto add = [&](Vector3& value, const Vector3& change) {
      for (std::size_t axis = 0; axis < 3; ++axis) value[axis] += weights[number] * change[axis];
      if (!std::isfinite(value[0] + value[1] + value[2]))
        fail(where, "a morph takes a vertex past what a float can hold");
    };
    for (const Morph::Change& change : morphs[number].changes) {
      add(mesh.positions[change.vertex], change.position);
      if (!mesh.normals.empty()) add(mesh.normals[change.vertex], change.normal);
      turnsNormals |= change.normal != Vector3{0, 0, 0};
    }
  }
  if (!turnsNormals) return;
  for (Vector3& normal : mesh.normals) normal = vectorOf(directionOf(pointOf(normal)));
}

Mesh meshWithUvs(Geometry geometry, std::span<const UvPlan> plans, bool areMaterialsBuilt,
                 const Location& where) {
  if (geometry.uvSets.empty() || std::ranges::count(plans, plans[0]) == std::ssize(plans)) {
    followPlan(geometry, plans[0], areMaterialsBuilt, where);
    return std::move(geometry.mesh);
  }
  Mesh mesh;
  mesh.ranges = geometry.mesh.ranges;
  for (std::size_t range = 0; range < plans.size(); ++range) {
    Geometry part = rangeAlone(geometry, mesh.ranges[range]);
    followPlan(part, plans[range], areMaterialsBuilt, where);
    appendVertices(mesh, part.mesh);
    mesh.indices.insert(mesh.indices.end(), part.mesh.indices.begin(), part.mesh.indices.end());
  }
  return mesh;
}

void appendVertices(Mesh& all, Mesh& more) {
  const std::size_t before = all.positions.size();
  const std::size_t count = more.positions.size();
  append(all.positions, before, more.positions, count);
  append(all.colors, before, more.colors, count, whiteVertex);
  append(all.normals, before, more.normals, count);
  append(all.uvs, before, more.uvs, count);
  append(all.uvs1, before, more.uvs1, count);
  append(all.tangents, before, more.tangents, count);
  append(all.joints, before, more.joints, count);
  append(all.weights, before, more.weights, count);
  append(all.smoothingGroups, before, more.smoothingGroups, count, smoothByAngle);
  if (before == 0) return;
  for (std::uint32_t& index : more.indices) index += static_cast<std::uint32_t>(before);
}

}  // namespace kiln::pipeline
