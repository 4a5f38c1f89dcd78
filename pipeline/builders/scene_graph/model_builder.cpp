#include "pipeline/builders/scene_graph/model_builder.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/material/material_textures.hpp"
#include "pipeline/builders/mesh/effect_check.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/mesh/mesh_materials.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/shape/shaping.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/node_choice.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/scene_graph/model_encoder.hpp"
#include "pipeline/builders/scene_graph/model_inspector.hpp"

namespace kiln::pipeline {
namespace {

void checkMaterials(Scene& scene, const Job& job, Context& context) {
  std::vector<std::string_view> names;
  for (const ModelMaterial& material : scene.materials) names.emplace_back(material.name);
  reportUnknownMaterials(names, job, context);
  reportMaterialFaults(std::move(scene.materialFaults), job, context);
}

// Returns their run-time paths. The meshes take nothing from the project's defaults for `meshes`.
Words registerMeshes(const SceneGraph& graph, const Job& model, Context& context) {
  Job mesh{std::string(meshType.name), context.find(model.source, {}).path, model.settings,
           model.target};
  for (const Setting* own : {&outputSetting, &keepNodesSetting, &dropNodesSetting})
    mesh.settings.erase(own->name);
  mesh.settings.spellOutDefaults(meshType.settings);
  Words paths;
  for (const GraphMesh& it : graph.meshes) {
    mesh.tag = it.tag;
    Job job = withPayload(mesh, it.contents);
    paths.push_back(runTimePath(outputPathOf(meshType, job)));
    context.registerJob(std::move(job), {});
  }
  return paths;
}

std::string buildModel(const Job& job, Context& context) {
  const Source source = context.find(job.source, {});
  if (!isModelFile(source.path))
    fail(source.start(), "this is no model file that Kiln knows by its extension",
         "export it as glTF, FBX, Collada, OBJ, PLY or STL");
  Scene scene = sceneForTree(source.path, context);
  SceneGraph graph = sceneGraphOf(scene, source.start());
  keepOnly(graph, keptNodes(scene.nodes, job, context));
  reportLeftOut(scene, source.start(), context);
  checkMaterials(scene, job, context);
  context.count(graph.nodes.size() - 1);
  return encodeModel(graph, registerMeshes(graph, job, context),
                     unitsAndAxesOf(scene.conventions, job.settings), job.target, source.start());
}

}  // namespace

const AssetType modelType{
    .name = "models",
    .singular = "model",
    .settings = {&attributesSetting,       &optimizeSetting,
                 &windingSetting,          &colorSpaceSetting,
                 &effectsSetting,          &scaleSetting,
                 &upAxisSetting,           &flipVSetting,
                 &generateNormalsSetting,  &creaseAngleSetting,
                 &generateTangentsSetting, &quantizeSetting,
                 &maxErrorSetting,         &lodsSetting,
                 &compressSetting,         &materialEffectSetting,
                 &materialsSetting,        &texturesSetting,
                 &keepNodesSetting,        &dropNodesSetting},
    .counts = "nodes",
    .main = {.outputPath = [](const Job& job) { return replaceExtension(job.source, ".kmodel"); },
             .build = buildModel},
    .inspector = &modelInspector};

}  // namespace kiln::pipeline
