#include "pipeline/builders/scene_graph/model_builder.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/clip/clip_choice.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/mesh/mesh_materials.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/shape/shaping.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/node_choice.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/scene_graph/clip_builder.hpp"
#include "pipeline/builders/scene_graph/graph_conversion.hpp"
#include "pipeline/builders/scene_graph/model_encoder.hpp"
#include "pipeline/builders/scene_graph/model_inspector.hpp"
#include "pipeline/builders/scene_graph/table_model.hpp"

namespace kiln::pipeline {
namespace {

const Setting skinEffectSetting{
    .name = "skin_effect",
    .help = "Takes the place of material_effect for the meshes that have a skin.",
    .refine = [](Words& words, const Location& where) {
      materialEffectSetting.refine(words, where);
    }};

void checkMaterials(Scene& scene, const Job& job, Context& context) {
  std::vector<std::string_view> names;
  for (const ModelMaterial& material : scene.materials) names.emplace_back(material.name);
  reportUnknownMaterials(names, job, context);
  reportMaterialFaults(std::move(scene.materialFaults), job, context);
}

// A mesh takes nothing from the project's defaults for `meshes`. One with no skin is not asked for
// joints and weights.
Settings settingsForMesh(const Settings& ofModel, bool hasSkin) {
  Settings settings = ofModel.only(settingsOfGeometry());
  if (const std::string_view effect = ofModel.word(skinEffectSetting); hasSkin && !effect.empty())
    settings.set(materialEffectSetting.name, {std::string(effect)});
  Words attributes;
  for (const Semantic it : chosenAttributes(ofModel)) {
    if (hasSkin || (it != Semantic::Joints && it != Semantic::Weights))
      attributes.emplace_back(nameOf(it));
  }
  settings.set(attributesSetting.name, std::move(attributes));
  settings.spellOutDefaults(meshType.settings);
  return settings;
}

// Returns their run-time paths.
Words registerMeshes(const SceneGraph& graph, const Source& source, const Job& model,
                     Context& context) {
  Words paths;
  for (const auto& [tag, contents] : graph.meshes) {
    Job job =
        withPayload({std::string(meshType.name), source.path,
                     settingsForMesh(model.settings, contents.skinSize > 0), model.target, tag},
                    contents);
    paths.push_back(runTimePath(outputPathOf(meshType, job)));
    context.registerJob(std::move(job), {});
  }
  return paths;
}

SceneGraph chosenGraphOf(Scene& scene, const Location& where, const Job& job, Context& context) {
  SceneGraph graph = sceneGraphOf(scene, where);
  keepOnly(graph, keptNodes(scene.nodes, job, context));
  return graph;
}

ConvertedGraph inBuiltSpace(const SceneGraph& graph, const Scene& scene, const Location& where,
                            const Settings& settings) {
  ConvertedGraph converted =
      convertGraph(graph, scene, unitsAndAxesOf(scene.conventions, settings), where);
  const std::array ofSpace{&scaleSetting, &upAxisSetting};
  converted.rig.space = settings.only(ofSpace);
  converted.rig.space.spellOutDefaults(ofSpace);
  return converted;
}

ConvertedGraph importModelFile(const Job& job, Context& context) {
  const Source source = context.find(job.source, {});
  Scene scene = sceneForTree(source.path, context);
  const SceneGraph graph = chosenGraphOf(scene, source.start(), job, context);
  reportLeftOut(scene, source.start(), context);
  for (const Diagnostic& fault : scene.attachmentFaults) context.report(fault);
  checkMaterials(scene, job, context);
  ConvertedGraph converted = inBuiltSpace(graph, scene, source.start(), job.settings);
  converted.model.meshPaths = registerMeshes(graph, source, job, context);
  converted.model.clips =
      registerClipsOfModel(chooseClips(scene.clips, job, context), job, context);
  return converted;
}

ConvertedGraph readTable(const Job& job, Context& context) {
  BuiltModel model = readTableModel(job, context);
  Rig rig{encodeSkeleton(model), std::vector<Rig::Joint>(model.nodes.size())};
  return {std::move(model), std::move(rig)};
}

std::string buildModel(const Job& job, Context& context) {
  auto [model, rig] =
      isModelFile(job.source) ? importModelFile(job, context) : readTable(job, context);
  rig.path = runTimePath(outputPathOf(modelType, job));
  context.count(model.nodes.size());
  context.summarize(toWire(rig));
  return encodeModel(model, job.target);
}

std::vector<const Setting*> settingsOfModels() {
  std::vector<const Setting*> settings = settingsOfGeometry();
  settings.insert(settings.end(),
                  {&skinEffectSetting, &keepNodesSetting, &dropNodesSetting, &keepClipsSetting,
                   &dropClipsSetting, &clipsSetting, &clipErrorSetting});
  return settings;
}

}  // namespace

Rig rigOfScene(Scene scene, const Job& job, Context& context) {
  const Location where = context.find(job.source, {}).start();
  const SceneGraph graph = chosenGraphOf(scene, where, job, context);
  return inBuiltSpace(graph, scene, where, job.settings).rig;
}

const AssetType modelType{
    .name = "models",
    .singular = "model",
    .extensions = ".model",
    .settings = settingsOfModels(),
    .counts = "nodes",
    .main = {.outputPath = [](const Job& job) { return replaceExtension(job.source, ".kmodel"); },
             .build = buildModel},
    .inspector = &modelInspector};

}  // namespace kiln::pipeline
