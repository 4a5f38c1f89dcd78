#include "pipeline/builders/model/scene_parts.hpp"

#include <fmt/format.h>

#include "pipeline/builders/model/import/importers.hpp"

// The wire format looks for these in the namespace of their structs.
namespace kiln {

// clang-format off
template <typename Wire> void fields(Wire& wire, LocalTransform& it) { wire(it.translation, it.rotation, it.scale); }
template <typename Wire> void fields(Wire& wire, MorphStops& it) { wire(it.full, it.zeroForLess, it.zeroForMore, it.least, it.most); }
template <typename Wire> void fields(Wire& wire, Camera& it) { wire(it.node, it.forward, it.up, it.fieldOfView, it.height, it.aspect, it.nearPlane, it.farPlane); }
template <typename Wire> void fields(Wire& wire, Light& it) { wire(it.node, it.type, it.direction, it.color, it.intensity, it.range, it.innerAngle, it.outerAngle); }
// clang-format on

}  // namespace kiln

namespace kiln::pipeline {
namespace {

struct SceneOutline {
  std::size_t materialCount;
  std::size_t geometryCount;
  std::size_t vertexCount;
  std::size_t triangleCount;
  Words clipNames;
  std::set<std::string> leftOut;
  std::vector<Diagnostic> faults;
  std::vector<Diagnostic> materialFaults;
};

template <typename Wire>
void fields(Wire& wire, SceneOutline& it) {
  wire(it.materialCount, it.geometryCount, it.vertexCount, it.triangleCount, it.clipNames,
       it.leftOut, it.faults, it.materialFaults);
}

struct SceneTree {
  Attachments attachments;
  std::vector<Diagnostic> attachmentFaults;
  std::vector<float> durations;
  std::vector<Geometry> geometries;  // They have no vertices.
};

template <typename Wire>
void fields(Wire& wire, SceneTree& it) {
  wire(it.attachments, it.attachmentFaults, it.durations, it.geometries);
}

}  // namespace

// clang-format off
template <typename Wire> void fields(Wire& wire, Conventions& it) { wire(it.metresPerUnit, it.axes, it.hasSrgbColors); }
template <typename Wire> void fields(Wire& wire, NamedWeight& it) { wire(it.name, it.rest); }
template <typename Wire> void fields(Wire& wire, SceneNode& it) { wire(it.name, it.parent, it.local, it.isHidden, it.parts, it.morphWeights); }
template <typename Wire> void fields(Wire& wire, Morph::Change& it) { wire(it.vertex, it.position, it.normal); }
template <typename Wire> void fields(Wire& wire, Morph& it) { wire(it.weight, it.stops, it.changes, it.statesNormals); }
template <typename Wire> void fields(Wire& wire, CustomProperty& it) { wire(it.node, it.name, it.type, it.text, it.numbers); }
template <typename Wire> void fields(Wire& wire, Attachments& it) { wire(it.cameras, it.lights, it.properties); }
// clang-format on

template <typename Wire>
void fields(Wire& wire, Geometry& it) {
  Mesh& mesh = it.mesh;
  wire(mesh.positions, mesh.colors, mesh.normals, it.uvSets, mesh.tangents, mesh.joints,
       mesh.weights, mesh.smoothingGroups, it.morphs, mesh.indices, mesh.ranges, it.materials,
       it.reach);
}

namespace {

std::string geometryPart(std::size_t number) { return fmt::format("geometry {}", number); }
std::string clipPart(std::size_t number) { return fmt::format("clip {}", number); }
std::string materialPart(std::size_t number) { return fmt::format("material {}", number); }
std::string labelPart(std::size_t number) { return fmt::format("label {}", number); }
std::string imagePart(Hash contents) {
  return fmt::format("image {:016x}{:016x}", contents.high, contents.low);
}

Job importOf(const std::string& model) {
  return {std::string(importType.name), model, {}, noTarget};
}

SceneOutline outlineOf(const Scene& scene) {
  SceneOutline outline{scene.materials.size(),
                       scene.geometries.size(),
                       scene.vertexCount,
                       scene.triangleCount,
                       {},
                       scene.leftOut,
                       scene.faults,
                       scene.materialFaults};
  for (const SceneClip& clip : scene.clips) outline.clipNames.push_back(clip.name);
  return outline;
}

SceneTree treeOf(const Scene& scene) {
  SceneTree tree{scene.attachments, scene.attachmentFaults};
  for (const SceneClip& clip : scene.clips) tree.durations.push_back(clip.duration);
  for (const Geometry& geometry : scene.geometries)
    tree.geometries.push_back({.materials = geometry.materials, .reach = geometry.reach});
  return tree;
}

using PartReader = std::function<Contents(const std::string&)>;

SceneForMesh readConventions(const PartReader& part) {
  SceneForMesh model;
  model.scene.conventions = fromWire<Conventions>(part("conventions"));
  return model;
}

void readLabel(const PartReader& part, std::size_t material, SceneForMesh& model) {
  auto [name, plan] = fromWire<std::pair<std::string, UvPlan>>(part(labelPart(material)));
  model.scene.materials.push_back({std::move(name)});
  model.uvPlans.push_back(plan);
}

SceneForMesh readAllButVertices(const PartReader& part) {
  SceneForMesh model = readConventions(part);
  auto outline = fromWire<SceneOutline>(part("outline"));
  for (std::size_t number = 0; number < outline.materialCount; ++number)
    readLabel(part, number, model);
  Scene& scene = model.scene;
  scene.nodes = fromWire<std::vector<SceneNode>>(part("nodes"));
  scene.instances = fromWire<std::vector<Instance>>(part("instances"));
  scene.geometries.resize(outline.geometryCount);
  scene.vertexCount = outline.vertexCount;
  scene.triangleCount = outline.triangleCount;
  for (std::string& name : outline.clipNames) scene.clips.push_back({std::move(name)});
  scene.leftOut = std::move(outline.leftOut);
  scene.faults = std::move(outline.faults);
  scene.materialFaults = std::move(outline.materialFaults);
  return model;
}

// A mesh is held up to three times while it is joined, optimised and encoded.
constexpr std::size_t copiesOfMesh = 3;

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
  parts.add("conventions", toWire(scene.conventions));
  parts.add("nodes", toWire(scene.nodes));
  parts.add("instances", toWire(scene.instances));
  parts.add("tree", toWire(treeOf(scene)));
  for (std::size_t number = 0; number < scene.clips.size(); ++number)
    parts.add(clipPart(number), toWire(std::exchange(scene.clips[number], {})));
  for (std::size_t number = 0; number < scene.geometries.size(); ++number)
    parts.add(geometryPart(number), toWire(std::exchange(scene.geometries[number], {})));
  std::map<std::size_t, Hash> hashes = addImages(scene, parts);
  for (std::size_t number = 0; number < scene.materials.size(); ++number) {
    ModelMaterial& material = scene.materials[number];
    parts.add(labelPart(number), toWire(std::pair(material.name, uvPlanOf(material))));
    for (ModelImage& image : material.images) {
      if (image.name.embedded) image.name.contents = hashes[*image.name.embedded];
    }
    parts.add(materialPart(number), toWire(material));
  }
  return std::move(parts).finish();
}

}  // namespace

const AssetType importType{.name = ".import", .main = {.build = runImport, .makesParts = true}};

SceneForMesh sceneForMesh(const std::string& model, Context& context) {
  if (!context.surroundings().hasOtherJobs) {
    SceneForMesh whole{importScene(model, context)};
    std::ranges::transform(whole.scene.materials, std::back_inserter(whole.uvPlans), uvPlanOf);
    return whole;
  }
  const auto part = context.partsOf(importOf(model));
  SceneForMesh whole = readAllButVertices(part);
  Scene& scene = whole.scene;
  context.reserveMemory(copiesOfMesh * (64 * scene.vertexCount + 12 * scene.triangleCount));
  for (std::size_t number = 0; number < scene.geometries.size(); ++number)
    scene.geometries[number] = fromWire<Geometry>(part(geometryPart(number)));
  return whole;
}

Scene sceneForTree(const std::string& model, Context& context) {
  const auto part = context.requiredPartsOf(importType, importOf(model));
  Scene scene = readAllButVertices(part).scene;
  auto tree = fromWire<SceneTree>(part("tree"));
  scene.attachments = std::move(tree.attachments);
  scene.attachmentFaults = std::move(tree.attachmentFaults);
  scene.geometries = std::move(tree.geometries);
  for (std::size_t at = 0; at < scene.clips.size(); ++at)
    scene.clips[at].duration = tree.durations[at];
  for (const Instance& instance : scene.instances) {
    Geometry& geometry = scene.geometries[instance.geometry];
    if (!instance.skin.empty() && geometry.mesh.positions.empty())
      geometry = fromWire<Geometry>(part(geometryPart(instance.geometry)));
  }
  return scene;
}

SceneForMesh sceneOfInstances(const std::string& model, std::vector<Instance> instances,
                              std::span<const SharedMaterial> materials, Context& context) {
  const auto part = context.partsOf(importOf(model));
  std::vector<Contents> geometries;
  std::size_t size = 0;
  for (Instance& instance : instances) {
    const std::size_t number = std::exchange(instance.geometry, geometries.size());
    size += geometries.emplace_back(part(geometryPart(number))).size();
  }
  context.reserveMemory(copiesOfMesh * size);
  SceneForMesh some = readConventions(part);
  for (const SharedMaterial& material : materials) readLabel(part, material.number, some);
  for (const Contents& bytes : geometries)
    some.scene.geometries.push_back(fromWire<Geometry>(bytes));
  some.scene.instances = std::move(instances);
  return some;
}

Scene sceneOfClip(const std::string& model, std::size_t number, Context& context) {
  const auto part = context.requiredPartsOf(importType, importOf(model));
  Scene scene = readConventions(part).scene;
  scene.nodes = fromWire<std::vector<SceneNode>>(part("nodes"));
  scene.clips = {fromWire<SceneClip>(part(clipPart(number)))};
  return scene;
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
