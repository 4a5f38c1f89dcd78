#include "pipeline/builders/mesh/mesh_builder.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/material_textures.hpp"
#include "pipeline/builders/mesh/effect_check.hpp"
#include "pipeline/builders/mesh/format/mesh_encoder.hpp"
#include "pipeline/builders/mesh/format/mesh_inspector.hpp"
#include "pipeline/builders/mesh/mesh_materials.hpp"
#include "pipeline/builders/mesh/mesh_of_model.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/shape/attribute_choice.hpp"
#include "pipeline/builders/mesh/shape/shaping.hpp"
#include "pipeline/builders/mesh/shrink/compressor.hpp"
#include "pipeline/builders/mesh/shrink/levels.hpp"
#include "pipeline/builders/mesh/shrink/optimizer.hpp"
#include "pipeline/builders/mesh/shrink/quantizer.hpp"
#include "pipeline/builders/model/flatten/flatten.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/table/table_mesh.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"
#include "pipeline/builders/model/node_choice.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln::pipeline {
namespace {

void fitToClassic(SourceMesh& source, const Settings& settings, Context& context) {
  for (const Setting* setting : {&quantizeSetting, &maxErrorSetting, &lodsSetting, &compressSetting,
                                 &materialEffectSetting, &materialsSetting}) {
    const Words* words = settings.find(setting->name);
    if (words != nullptr && !words->empty() && words->front() != setting->fallback)
      fail({}, fmt::format("a classic file cannot hold a mesh with {}", setting->name),
           "leave the setting out, or use the native format");
  }
  if (source.mesh.ranges.size() > 1 || !source.mesh.skeleton.empty())
    context.report(leftOutWarning.at(
        source.locateIndices(),
        "a classic mesh has no submeshes, levels or skeleton, so they are left out"));
  source.mesh.indices.resize(source.mesh.rangeOfLevel(0).count);

  constexpr std::size_t limit = std::numeric_limits<ClassicCount>::max();
  const auto check = [&](std::size_t count, std::string_view things, const auto& locate) {
    if (count <= limit) return;
    fail(locate(),
         fmt::format("the mesh has {} {}, and a classic file holds at most {}", count, things,
                     limit),
         "split the mesh, or use the native format");
  };
  check(source.mesh.positions.size(), "vertices", source.locateVertices);
  check(source.mesh.indices.size(), "indices", source.locateIndices);
}

void dropUnwantedPieces(Scene& scene, const Job& job, Context& context) {
  const std::vector<bool> isKept = keptNodes(scene.nodes, job, context);
  const auto isUnwanted = [&](const Instance& it) { return !isKept[it.node]; };
  if (std::erase_if(scene.instances, isUnwanted) > 0 && scene.instances.empty())
    fail({}, fmt::format("keep_nodes and drop_nodes leave no triangles of '{}'", job.source));
}

void reportClips(const Scene& scene, const Location& where, const Job& job, Context& context) {
  const std::vector<bool> isKept = keptClips(scene.clips, job, context);
  if (const auto count = std::ranges::count(isKept, true); count > 0) {
    context.report(animationWarning.at(
        where, fmt::format("a mesh cannot hold animation clips, and the model has {}", count),
        R"(move it to the list models, or set drop_clips = { "*" })"));
  }
}

SourceMesh readMesh(const Job& job, Context& context) {
  if (isModelFile(job.source)) {
    const Source model = context.find(job.source, {});
    SceneForMesh whole = sceneForMesh(model.path, context);
    dropUnwantedPieces(whole.scene, job, context);
    reportClips(whole.scene, model.start(), job, context);
    return flatten(std::move(whole), !job.settings.word(materialEffectSetting).empty(),
                   model.start(), context);
  }
  constexpr std::uint64_t memoryPerByte = 6;
  SourceFile file = context.read(job.source);
  context.reserveMemory(memoryPerByte * file.contents.size());
  return readTableMesh(evaluate(std::move(file), context), job.settings, context);
}

// The artist's own levels take the place of those that `lods` would make.
void addLevelsOfDetail(Mesh& mesh, const Job& job, Context& context) {
  if (mesh.levelCount() > 1) return measureLevels(mesh);
  const std::vector<double> shares = levelShares(job.settings);
  addLevels(mesh, shares);
  if (mesh.levelErrors.size() > shares.size()) return;
  context.report(fewerLevelsWarning.at(
      {}, fmt::format("'{}' can be simplified to only {} of the {} levels that lods asks for",
                      job.source, mesh.levelErrors.size() - 1, shares.size())));
}

// A `flat` varying then comes from the source's first corner, as it does on the other targets.
void moveFirstCornersLast(std::span<std::uint32_t> indices) {
  for (auto first = indices.begin(); first != indices.end(); first += 3)
    std::rotate(first, first + 1, first + 3);
}

std::string encodeInOrder(Mesh mesh, std::optional<TriangleOrder> order, const VertexLayout& layout,
                          const Job& job, Context& context) {
  if (order) reorder(mesh, *order);
  if (context.targetHas(job, Trait::ClockwiseFronts)) reverseWinding(mesh.indices);
  if (context.targetHas(job, Trait::LastCornerIsFlat)) moveFirstCornersLast(mesh.indices);
  return encodeNativeMesh(mesh, layout, job.target);
}

std::string encodeSmallest(const Mesh& mesh, std::optional<TriangleOrder> usual,
                           const VertexLayout& layout, const Job& job, Context& context) {
  const Target target = job.target;
  const bool isFree = usual == TriangleOrder::ForCache;
  const auto codeInOrder = [&](std::optional<TriangleOrder> order) {
    const std::string plain = encodeInOrder(mesh, order, layout, job, context);
    requireAssetSize(plain.size(), job);
    return codeMesh(*viewMesh(bytesOf(plain), target), isFree);
  };
  CodedMesh best = codeInOrder(usual);
  for (const TriangleOrder order : {TriangleOrder::InStrips, TriangleOrder::AsItIs}) {
    if (!isFree) break;
    if (CodedMesh other = codeInOrder(order); other.estimatedSize < best.estimatedSize)
      best = std::move(other);
  }
  return encodeCompressedMesh(best, target);
}

std::string cookNative(Mesh mesh, VertexLayout layout, const Job& job, Context& context) {
  const Settings& settings = job.settings;
  const double maxError = settings.number(maxErrorSetting);
  if (settings.flag(quantizeSetting) || maxError > 0) layout = quantize(mesh, layout, maxError);
  std::optional<TriangleOrder> order;
  if (settings.flag(optimizeSetting)) {
    weld(mesh);
    order = mesh.keepTriangleOrder ? TriangleOrder::AsItIs : TriangleOrder::ForCache;
  }
  addLevelsOfDetail(mesh, job, context);
  return settings.flag(compressSetting)
             ? encodeSmallest(mesh, order, layout, job, context)
             : encodeInOrder(std::move(mesh), order, layout, job, context);
}

std::string cookShaped(SourceMesh source, const Job& job, Context& context) {
  requireWithinLimits(source.mesh.positions.size(), source.mesh.indices.size() / 3, {});
  const VertexLayout layout = chooseLayout(source, job, context);
  registerEffectCheck(job, layout, source.mesh.skeleton.size(), context);
  reportMaterialFaults(std::move(source.materialFaults), job, context);
  isClassic(job) ? fitToClassic(source, job.settings, context)
                 : registerMaterials(source, job, context);

  Mesh mesh = std::exchange(source, {}).mesh;  // Frees the source's text.
  context.count(mesh.rangeOfLevel(0).count / 3);
  if (!isClassic(job)) return cookNative(std::move(mesh), layout, job, context);
  if (context.targetHas(job, Trait::ClockwiseFronts)) reverseWinding(mesh.indices);
  return encodeClassicMesh(mesh, layout);
}

std::string buildMesh(const Job& job, Context& context) {
  SourceMesh source = readMesh(job, context);
  shape(source, job.settings, context);
  std::vector<std::string_view> names;
  for (const MeshPart& submesh : source.mesh.submeshes) names.emplace_back(submesh.name);
  if (!isClassic(job)) reportUnknownMaterials(names, job, context);
  return cookShaped(std::move(source), job, context);
}

std::string buildMeshOfModel(const Job& job, const MeshOfModel& wanted, Context& context) {
  SourceMesh source = readMeshOfModel(job, wanted, context);
  shape(source, job.settings, context);
  if (wanted.isMirrored) prepareForMirror(source.mesh);
  return cookShaped(std::move(source), job, context);
}

void retargetMesh(std::string& bytes, const Job& job) {
  if (!isClassic(job)) setTargetOfNativeFile(bytes, job.target);
}

std::string meshPath(const Job& job) {
  return isClassic(job) ? job.source : withTag(replaceExtension(job.source, ".kmesh"), job.tag);
}

const JobKind wholeMeshKind{.outputPath = meshPath,
                            .build = buildMesh,
                            .sharing = Sharing::AcrossTargets,
                            .usualTraits = static_cast<int>(Trait::ClockwiseFronts) |
                                           static_cast<int>(Trait::LastCornerIsFlat),
                            .retarget = retargetMesh,
                            .usesThreads = true};

std::vector<const Setting*> settingsOfMeshes() {
  std::vector<const Setting*> settings = settingsOfGeometry();
  settings.insert(settings.begin(), &formatSetting);
  settings.insert(settings.end(),
                  {&colorRangeSetting, &layoutSetting, &indexBaseSetting, &keepNodesSetting,
                   &dropNodesSetting, &keepClipsSetting, &dropClipsSetting});
  return settings;
}

}  // namespace

std::vector<const Setting*> settingsOfGeometry() {
  return {&attributesSetting,       &optimizeSetting,
          &windingSetting,          &colorSpaceSetting,
          &effectsSetting,          &scaleSetting,
          &upAxisSetting,           &flipVSetting,
          &generateNormalsSetting,  &creaseAngleSetting,
          &generateTangentsSetting, &quantizeSetting,
          &maxErrorSetting,         &lodsSetting,
          &compressSetting,         &materialEffectSetting,
          &materialsSetting,        &texturesSetting};
}

const AssetType meshType{
    .name = "meshes",
    .singular = "mesh",
    .aliases = {"geometries", "geometry"},
    .settings = settingsOfMeshes(),
    .warnings = {&colorClampedWarning, &colorMissingWarning, &insideOutWarning, &leftOutWarning,
                 &variantUnfitWarning, &animationWarning, &fewerLevelsWarning,
                 &missingSideFileWarning, &materialFeatureWarning, &nameEncodingWarning,
                 &unknownMaterialWarning, &farFromOriginWarning, &unknownNodeWarning,
                 &unknownClipWarning},
    .counts = "triangles",
    .main = wholeMeshKind,
    .otherKinds = {effectCheckKind(), kindFor<MeshOfModel, buildMeshOfModel>(wholeMeshKind)},
    .inspector = &meshInspector};

}  // namespace kiln::pipeline
