#include "pipeline/builders/material/material_builder.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/material/material_inspector.hpp"
#include "pipeline/builders/material/model_materials.hpp"
#include "pipeline/builders/material/table_material.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/script/evaluate.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

std::string encodeMaterial(const Material& material, const EffectInterface& effect, Target target) {
  NativeWriter writer(Kind::Material, target);
  std::vector<MaterialBlockRecord> blocks;
  std::string values;
  for (const auto& [name, bytes] : material.blocks) {
    blocks.push_back({writer.addName(name), static_cast<std::uint32_t>(values.size()),
                      static_cast<std::uint32_t>(bytes.size())});
    values += bytes;
  }
  std::vector<MaterialTextureRecord> textures;
  textures.reserve(material.textures.size());
  for (const auto& [name, use] : material.textures)
    textures.push_back({writer.addName(name),
                        writer.addName(runTimePath(outputPathOf(textureType, use.job))),
                        use.sampling});
  writer.addText(effectPathTag, effect.path);
  writer.addRecords<MaterialBlockRecord>(materialBlocksTag, blocks);
  writer.addRecords<char>(valuesTag, values);
  writer.addRecords<MaterialTextureRecord>(materialTexturesTag, textures);
  return std::move(writer).finish();
}

std::pair<EffectInterface, Material> readMaterial(const Job& job, Context& context) {
  if (isOfModel(job)) {
    const EffectInterface effect = interfaceOfEffect(effectOfModelMaterial(job), {}, job, context);
    return {effect, fitModelMaterial(job, effect, context)};
  }
  const auto document = evaluate(context.read(job.source), context);
  const Value root = document->root();
  const auto [name, parameters, textures] = knownFields(root, {"effect", "parameters", "textures"});
  if (!name)
    fail(root.location(), "the material names no effect", R"(add effect = "Effects/lit.effect")");
  const EffectInterface effect =
      interfaceOfEffect(assetPath(name.text(), name.location()), name.location(), job, context);
  return {effect, readTableMaterial(root, parameters, textures, effect, job.target, context)};
}

std::string buildMaterial(const Job& job, Context& context) {
  if (isClassic(job))
    fail({}, "the classic format has no materials",
         R"(give materials, their effects and their meshes format = "native")");
  const auto [effect, material] = readMaterial(job, context);
  for (const auto& [name, use] : material.textures) context.registerJob(use.job, use.where);
  return encodeMaterial(material, effect, job.target);
}

}  // namespace

const AssetType materialType{
    .name = "materials",
    .singular = "material",
    .extensions = ".material .mat",
    .settings = {&formatSetting},
    .warnings = {&parameterUnsetWarning},
    .outputPath =
        [](const Job& job) { return withTag(replaceExtension(job.source, ".kmat"), job.part); },
    .build = buildMaterial,
    .inspector = &materialInspector};

}  // namespace kiln::pipeline
