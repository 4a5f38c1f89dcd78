#include "pipeline/builders/model/scene.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {

void Geometry::endRange(std::size_t material) {
  const std::uint32_t first =
      mesh.ranges.empty() ? 0 : mesh.ranges.back().first + mesh.ranges.back().count;
  if (first == mesh.indices.size()) return;
  mesh.ranges.push_back({first, static_cast<std::uint32_t>(mesh.indices.size() - first)});
  materials.push_back(material);
}

void Scene::noteBrokenAttachment(const Failure& failure) {
  const Diagnostic& error = failure.diagnostic;
  if (attachmentFaults.empty())
    attachmentFaults.push_back(leftOutWarning.lossAt(error.location, error.cause, error.remedy));
}

void Scene::countKeys(std::size_t count, const Location& where) {
  if ((keyCount += count) > maxKeys)
    fail(where, fmt::format("the model's clips have more keys than the limit of {}", maxKeys),
         "split them into several files");
}

std::size_t Scene::addMorphWeights(std::size_t node, std::span<const NamedWeight> weights) {
  std::vector<NamedWeight>& own = nodes[node].morphWeights;
  own.insert(own.end(), weights.begin(), weights.end());
  return own.size() - weights.size();
}

void Scene::countMorphChanges(std::size_t count, const Location& where) {
  requireFewMorphChanges(morphChangeCount += count, where);
}

void Scene::addInstance(Instance instance, const Location& where) {
  const Mesh& mesh = geometries[instance.geometry].mesh;
  requireWithinLimits(vertexCount += mesh.positions.size(),
                      triangleCount += mesh.indices.size() / 3, where);
  if (mesh.indices.empty()) return;
  if (instances.size() == maxInstances)
    fail(where, fmt::format("the model places more meshes than the limit of {}", maxInstances),
         "split it into several files");
  if (geometries[instance.geometry].uvSets.size() > 2) leftOut.emplace("sets of uvs after two");
  instances.push_back(std::move(instance));
}

std::vector<Transform> placementsOf(std::span<const SceneNode> nodes) {
  std::vector<Transform> placements{Transform(1)};
  for (const SceneNode& node : nodes.subspan(1))
    placements.push_back(placements[node.parent] * node.local);
  return placements;
}

void addInfluence(Mesh& mesh, std::size_t vertex, std::uint16_t joint, float weight, Scene& scene) {
  if (!(weight > 0) || !std::isfinite(weight)) return;
  mesh.joints.resize(mesh.positions.size());
  mesh.weights.resize(mesh.positions.size());
  const auto lightest = std::ranges::min_element(mesh.weights[vertex]);
  if (*lightest > 0) scene.leftOut.emplace("a vertex's joints after its four heaviest");
  if (*lightest >= weight) return;
  *lightest = weight;
  mesh.joints[vertex][lightest - mesh.weights[vertex].begin()] = joint;
}

}  // namespace kiln::pipeline
