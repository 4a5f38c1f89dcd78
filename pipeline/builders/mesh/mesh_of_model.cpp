#include "pipeline/builders/mesh/mesh_of_model.hpp"

#include <algorithm>
#include <numeric>

#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/shape/shaping.hpp"
#include "pipeline/builders/model/flatten/morphs.hpp"
#include "pipeline/builders/model/flatten/skeleton.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {

SourceMesh readMeshOfModel(const Job& job, const MeshOfModel& wanted, Context& context) {
  const Location where = context.find(job.source, {}).start();
  SceneForMesh model = sceneOfInstances(job.source, wanted.pieces, wanted.materials, context);
  std::vector<std::uint16_t> numbers(wanted.skinSize);
  std::iota(numbers.begin(), numbers.end(), std::uint16_t{0});
  const bool hasSomeNormals = std::ranges::any_of(
      model.scene.geometries, [](const Geometry& it) { return !it.mesh.normals.empty(); });
  MorphGatherer morphs(shadesFacesFlat(job.settings, hasSomeNormals));
  const auto morph = std::bind_front(&MorphGatherer::add, &morphs);
  const auto place = [&](Mesh& piece, const Instance& instance) {
    if (numbers.empty()) {
      piece.joints.clear();
      piece.weights.clear();
      transformMesh(piece, instance.offset, [&] { return Location(where); });
    } else {
      const auto lastJoint = [&] { return static_cast<std::uint16_t>(numbers.size()); };
      renumberJoints(piece, numbers, lastJoint, where);
    }
  };
  SourceMesh source = joinInstances(model, !job.settings.word(materialEffectSetting).empty(), where,
                                    {morph, place});
  source.mesh.morphs = std::move(morphs).finish();
  source.mesh.skeleton = wanted.skeleton;
  source.sharedMaterials = wanted.materials;
  return source;
}

void prepareForMirror(Mesh& mesh) {
  reverseWinding(mesh.indices);
  for (Vector4& tangent : mesh.tangents) tangent[3] = -tangent[3];
}

}  // namespace kiln::pipeline
