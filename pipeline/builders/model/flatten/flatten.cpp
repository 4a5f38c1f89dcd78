#include "pipeline/builders/model/flatten/flatten.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/flatten/morphs.hpp"
#include "pipeline/builders/model/flatten/piece.hpp"
#include "pipeline/builders/model/flatten/skeleton.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

// Gathers the triangles of each level by their materials.
class SubmeshLists {
 public:
  SubmeshLists(std::span<const ModelMaterial> materials, std::size_t levelCount)
      : materials_(materials), isUsed_(materials.size()), levels_(levelCount) {}

  void add(Mesh& piece, std::span<const std::size_t> materials, const Instance& instance) {
    const std::size_t lastLevel = std::min(instance.lastLevel, levels_.size() - 1);
    for (std::size_t range = 0; range < materials.size(); ++range) {
      if (!isUsed_[materials[range]]) order_.push_back(materials[range]);
      isUsed_[materials[range]] = true;
      for (std::size_t level = instance.firstLevel; level <= lastLevel; ++level) {
        std::vector<std::uint32_t>& list = levels_[level][materials[range]];
        if (list.empty() && materials.size() == 1 && level == lastLevel)
          return list.swap(piece.indices);
        const auto indices = piece.indicesIn(piece.ranges[range]);
        list.insert(list.end(), indices.begin(), indices.end());
      }
    }
  }

  // Returns the material of each submesh.
  std::vector<std::size_t> moveTo(Mesh& mesh) {
    for (const std::size_t material : order_) mesh.submeshes.push_back({materials_[material].name});
    for (auto& lists : levels_) {
      if (lists.empty()) continue;
      for (const std::size_t material : order_) {
        std::vector<std::uint32_t>& list = lists[material];
        mesh.ranges.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                               static_cast<std::uint32_t>(list.size())});
        mesh.indices.empty()
            ? mesh.indices.swap(list)
            : void(mesh.indices.insert(mesh.indices.end(), list.begin(), list.end()));
      }
    }
    return order_;
  }

 private:
  std::span<const ModelMaterial> materials_;
  std::vector<bool> isUsed_;
  std::vector<std::map<std::size_t, std::vector<std::uint32_t>>> levels_;
  std::vector<std::size_t> order_;
};

void dropHidden(Scene& scene, const Location& where) {
  if (scene.instances.empty()) {
    const bool hasCause = !scene.faults.empty() && scene.faults.front().severity >= Severity::Loss;
    if (hasCause) fail(scene.faults.front().location, scene.faults.front().cause, "export faces");
    fail(where, "the model has no triangles", "export faces; points and lines are not imported");
  }
  std::erase_if(scene.instances, [&](const Instance& it) { return scene.nodes[it.node].isHidden; });
  if (scene.instances.empty())
    fail(where, "the model has no triangles that are not hidden",
         "show it in the modelling program, and export it again");
}

// Returns how many levels the instances have between them.
std::size_t countLevels(const Scene& scene, const Location& where) {
  const std::size_t count =
      1 + std::ranges::max(scene.instances, {}, &Instance::firstLevel).firstLevel;
  std::size_t triangleCount = 0;
  for (const Instance& instance : scene.instances) {
    triangleCount += scene.geometries[instance.geometry].mesh.indices.size() / 3 *
                     (std::min(instance.lastLevel, count - 1) + 1 - instance.firstLevel);
  }
  requireWithinLimits(0, triangleCount, where);
  return count;
}

// A scan in map coordinates lies millions of metres out, where floats are half a metre apart.
void reportIfTooFarOut(const Mesh& mesh, const Location& where, Context& context) {
  const Bounds bounds = boundsOf(mesh.positions);
  const Point farthest = glm::max(glm::abs(pointOf(bounds.min)), glm::abs(pointOf(bounds.max)));
  const double distance = std::max({farthest.x, farthest.y, farthest.z});
  if (distance <= 16 * longestSideOf(bounds)) return;
  double sumOfEdges = 0;
  for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
    sumOfEdges += glm::distance(pointOf(mesh.positions[mesh.indices[at]]),
                                pointOf(mesh.positions[mesh.indices[at + 1]]));
  }
  const double usualEdge = 3 * sumOfEdges / static_cast<double>(mesh.indices.size());
  const double step = std::ldexp(std::numeric_limits<float>::epsilon(), std::ilogb(distance));
  if (step <= usualEdge / 32) return;
  context.report(farFromOriginWarning.at(
      where,
      fmt::format("the model lies {:.0f} from its origin, where floats are {:.2g} apart, and its "
                  "edges are about {:.2g} long",
                  distance, step, usualEdge),
      "move it near the origin, and export it again"));
}

}  // namespace

void reportLeftOut(const Scene& scene, const Location& where, Context& context) {
  for (const Diagnostic& fault : scene.faults) context.report(fault);
  if (!scene.leftOut.empty()) {
    context.report(
        leftOutWarning.at(where, fmt::format("a mesh cannot hold these, so they are left out: {}",
                                             join(scene.leftOut, "; "))));
  }
}

SourceMesh joinInstances(SceneForMesh& model, bool areMaterialsBuilt, const Location& where,
                         const PieceSteps& steps) {
  Scene& scene = model.scene;
  std::vector<std::size_t> usesLeft(scene.geometries.size());
  for (const Instance& instance : scene.instances) ++usesLeft[instance.geometry];

  Mesh mesh;
  SubmeshLists submeshes(scene.materials, countLevels(scene, where));
  for (const Instance& instance : scene.instances) {
    Geometry& shared = scene.geometries[instance.geometry];
    Geometry geometry = --usesLeft[instance.geometry] == 0
                            ? Geometry{std::move(shared.mesh), std::move(shared.uvSets)}
                            : Geometry{shared.mesh, shared.uvSets};
    const std::vector materials = geometry.materials =
        instance.materials.empty() ? shared.materials : instance.materials;
    std::vector<UvPlan> plans;
    plans.reserve(materials.size());
    for (const std::size_t material : materials) plans.push_back(model.uvPlans[material]);
    if (instance.isClockwise) reverseWinding(geometry.mesh.indices);
    steps.morph(geometry, shared.morphs, instance);
    Mesh piece = meshWithUvs(std::move(geometry), plans, areMaterialsBuilt, where);
    steps.place(piece, instance);
    appendVertices(mesh, piece);
    submeshes.add(piece, materials, instance);
  }
  std::vector<std::size_t> materialOfSubmesh = submeshes.moveTo(mesh);

  for (std::size_t at = 0; at < materialOfSubmesh.size(); ++at)
    mesh.submeshes[at].mapsNormalsByUv1 = model.uvPlans[materialOfSubmesh[at]].mapsNormalsByUv1;

  const auto locate = [where] { return Location(where); };
  return {std::move(mesh),
          locate,
          locate,
          nullptr,
          std::move(scene.materials),
          std::move(materialOfSubmesh),
          std::move(scene.materialFaults),
          scene.conventions};
}

SourceMesh flatten(SceneForMesh model, bool areMaterialsBuilt, const Location& where,
                   Context& context) {
  Scene& scene = model.scene;
  dropHidden(scene, where);
  const std::vector<Transform> placements = placementsOf(scene.nodes);
  const bool isSkinned =
      std::ranges::any_of(scene.instances, [](const Instance& it) { return !it.skin.empty(); });
  SkeletonBuilder skeleton(scene.nodes, where);
  const auto morph = [&](Geometry& piece, std::span<const Morph> morphs, const Instance& instance) {
    if (morphs.empty()) return;
    scene.leftOut.emplace("morph targets");
    bakeMorphs(piece.mesh, morphs,
               std::span(scene.nodes[instance.node].morphWeights).subspan(instance.firstWeight),
               where);
  };
  const auto place = [&](Mesh& piece, const Instance& instance) {
    const Transform placement = placementOf(instance, placements);
    if (isSkinned) {
      skeleton.bind(piece, instance, placement);
    } else {
      piece.joints.clear();
      piece.weights.clear();
    }
    transformMesh(piece, placement, [&] { return where; });
  };
  SourceMesh source = joinInstances(model, areMaterialsBuilt, where, {morph, place});
  skeleton.finish(source.mesh);
  reportIfTooFarOut(source.mesh, where, context);
  reportLeftOut(scene, where, context);
  return source;
}

}  // namespace kiln::pipeline
