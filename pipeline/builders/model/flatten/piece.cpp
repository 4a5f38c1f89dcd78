#include "pipeline/builders/model/flatten/piece.hpp"

#include <algorithm>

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

}  // namespace

Geometry rangesAlone(const Geometry& whole, std::span<const std::size_t> ranges) {
  Geometry part;
  std::vector<std::uint32_t> used;
  // It is not initialised, so that a small range of a large mesh touches only its own entries.
  const std::unique_ptr<std::uint32_t[]> places(new std::uint32_t[whole.mesh.positions.size()]);
  for (const std::size_t range : ranges) {
    for (const std::uint32_t vertex : whole.mesh.indicesIn(whole.mesh.ranges[range]))
      places[vertex] = ~0U;
  }
  for (const std::size_t range : ranges) {
    for (const std::uint32_t vertex : whole.mesh.indicesIn(whole.mesh.ranges[range])) {
      if (places[vertex] == ~0U) {
        places[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(vertex);
      }
      part.mesh.indices.push_back(places[vertex]);
    }
    part.endRange(whole.materials[range]);
  }
  const auto pick = [&]<typename Item>(const std::vector<Item>& values) {
    std::vector<Item> picked;
    for (std::size_t at = 0; at < used.size() && !values.empty(); ++at)
      picked.push_back(values[used[at]]);
    return picked;
  };
  const auto copy = [&](auto... lists) { ((part.mesh.*lists = pick(whole.mesh.*lists)), ...); };
  copy(&Mesh::positions, &Mesh::colors, &Mesh::normals, &Mesh::tangents, &Mesh::joints,
       &Mesh::weights, &Mesh::smoothingGroups, &Mesh::morphRows);
  std::ranges::transform(whole.uvSets, std::back_inserter(part.uvSets), pick);
  return part;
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
    Geometry part = rangesAlone(geometry, {&range, 1});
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
  append(all.morphRows, before, more.morphRows, count);
  if (before == 0) return;
  for (std::uint32_t& index : more.indices) index += static_cast<std::uint32_t>(before);
}

}  // namespace kiln::pipeline
