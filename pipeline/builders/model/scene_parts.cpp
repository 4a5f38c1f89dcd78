#include "pipeline/builders/model/scene_parts.hpp"

#include <fmt/core.h>

#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

struct SceneOutline {
  Words materialNames;
  std::vector<UvPlan> uvPlans;
  Conventions conventions;
  std::size_t geometryCount;
  std::size_t vertexCount;
  std::size_t triangleCount;
  std::size_t clipCount;
  std::set<std::string> leftOut;
  std::vector<Diagnostic> faults;
  std::vector<Diagnostic> materialFaults;
};

template <typename Wire>
void fields(Wire& wire, SceneOutline& it) {
  wire(it.materialNames, it.uvPlans, it.conventions.metresPerUnit, it.conventions.axes,
       it.conventions.hasSrgbColors, it.geometryCount, it.vertexCount, it.triangleCount,
       it.clipCount, it.leftOut, it.faults, it.materialFaults);
}

}  // namespace

template <typename Wire>
void fields(Wire& wire, Transform& it) {
  for (int at = 0; at < 16; ++at) wire(it[at / 4][at % 4]);
}

// clang-format off
template <typename Wire> void fields(Wire& wire, SceneNode& it) { wire(it.name, it.parent, it.local, it.isHidden); }
template <typename Wire> void fields(Wire& wire, Morph::Change& it) { wire(it.vertex, it.position, it.normal); }
template <typename Wire> void fields(Wire& wire, Morph& it) { wire(it.name, it.changes); }
template <typename Wire> void fields(Wire& wire, Bone& it) { wire(it.node, it.inverseBind); }
template <typename Wire> void fields(Wire& wire, Instance& it) { wire(it.geometry, it.node, it.skin, it.offset, it.materials, it.morphWeights, it.firstLevel, it.lastLevel, it.isClockwise, it.isPlacedBySkin); }
// clang-format on

template <typename Wire>
void fields(Wire& wire, Geometry& it) {
  Mesh& mesh = it.mesh;
  wire(mesh.positions, mesh.colors, mesh.normals, it.uvSets, mesh.tangents, mesh.joints,
       mesh.weights, mesh.smoothingGroups, it.morphs, mesh.indices, mesh.ranges, it.materials);
}

namespace {

std::string geometryPart(std::size_t number) { return fmt::format("geometry {}", number); }
std::string materialPart(std::size_t number) { return fmt::format("material {}", number); }
std::string imagePart(Hash contents) {
  return fmt::format("image {:016x}{:016x}", contents.high, contents.low);
}

Job importOf(const std::string& model) {
  return {std::string(importType.name), model, {}, noTarget};
}

std::vector<UvPlan> uvPlansOf(const Scene& scene) {
  std::vector<UvPlan> plans;
  std::ranges::transform(scene.materials, std::back_inserter(plans), uvPlanOf);
  return plans;
}

SceneOutline outlineOf(const Scene& scene) {
  Words names;
  for (const ModelMaterial& material : scene.materials) names.push_back(material.name);
  return {std::move(names),  uvPlansOf(scene),    scene.conventions, scene.geometries.size(),
          scene.vertexCount, scene.triangleCount, scene.clipCount,   scene.leftOut,
          scene.faults,      scene.materialFaults};
}

// Returns their hashes, by their numbers.
std::map<std::size_t, Hash> addImages(const Scene& scene, PartsWriter& parts) {
  std::map<std::size_t, Hash> hashes;
  for (const auto& [number, image] : scene.images) {
    const Hash hash = hashes[number] = hashOf(image.bytes);
    if (const auto& place = image.place) {
      parts.addInPlace(imagePart(hash),
                       {hash, place->second, image.bytes.size(), place->first.path});
    } else {
      parts.add(imagePart(hash), std::string(image.bytes));
    }
  }
  return hashes;
}

std::string runImport(const Job& job, Context& context) {
  Scene scene = importScene(job.source, context);
  PartsWriter parts;
  parts.add("outline", toWire(outlineOf(scene)));
  parts.add("nodes", toWire(scene.nodes));
  parts.add("instances", toWire(scene.instances));
  for (std::size_t number = 0; number < scene.geometries.size(); ++number)
    parts.add(geometryPart(number), toWire(std::exchange(scene.geometries[number], {})));
  std::map<std::size_t, Hash> hashes = addImages(scene, parts);
  for (std::size_t number = 0; number < scene.materials.size(); ++number) {
    for (ModelImage& image : scene.materials[number].images) {
      if (image.name.embedded) image.name.contents = hashes[*image.name.embedded];
    }
    parts.add(materialPart(number), toWire(scene.materials[number]));
  }
  return std::move(parts).finish();
}

}  // namespace

const AssetType importType{.name = ".import", .main = {.build = runImport, .makesParts = true}};

SceneForMesh sceneForMesh(const std::string& model, Context& context) {
  if (!context.surroundings().hasOtherJobs) {
    SceneForMesh whole{importScene(model, context)};
    whole.uvPlans = uvPlansOf(whole.scene);
    return whole;
  }
  const auto part = context.partsOf(importOf(model));
  auto outline = fromWire<SceneOutline>(part("outline"));
  // A mesh is held up to three times while it is joined, optimised and encoded.
  context.reserveMemory(3 * (64 * outline.vertexCount + 12 * outline.triangleCount));
  Scene scene;
  scene.nodes = fromWire<std::vector<SceneNode>>(part("nodes"));
  scene.instances = fromWire<std::vector<Instance>>(part("instances"));
  for (std::size_t number = 0; number < outline.geometryCount; ++number)
    scene.geometries.push_back(fromWire<Geometry>(part(geometryPart(number))));
  for (std::string& name : outline.materialNames) scene.materials.push_back({std::move(name)});
  scene.conventions = outline.conventions;
  scene.clipCount = outline.clipCount;
  scene.leftOut = std::move(outline.leftOut);
  scene.faults = std::move(outline.faults);
  scene.materialFaults = std::move(outline.materialFaults);
  return {std::move(scene), std::move(outline.uvPlans)};
}

std::vector<ModelMaterial> importedMaterials(const std::string& model,
                                             std::span<const std::size_t> numbers,
                                             Context& context) {
  const auto part = context.partsOf(importOf(model));
  std::vector<ModelMaterial> materials;
  for (const std::size_t number : numbers)
    materials.push_back(fromWire<ModelMaterial>(part(materialPart(number))));
  return materials;
}

Contents importedImage(const std::string& model, Hash contents, Context& context) {
  return context.partsOf(importOf(model))(imagePart(contents));
}

}  // namespace kiln::pipeline
