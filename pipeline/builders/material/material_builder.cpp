#include "pipeline/builders/material/material_builder.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/material_fit.hpp"
#include "pipeline/builders/material/material_inspector.hpp"
#include "pipeline/builders/material/model_materials.hpp"
#include "pipeline/builders/material/table_material.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/script/evaluate.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

// There is an outline for each of the material's textures.
std::string encodeMaterial(const Material& material, std::span<const TextureOutline> outlines,
                           const EffectInterface& effect, Target target) {
  NativeWriter writer(Kind::Material, target);
  std::vector<MaterialBlockRecord> blocks;
  std::string values;
  for (const auto& [name, bytes] : material.blocks) {
    blocks.push_back({writer.addName(name), static_cast<std::uint32_t>(values.size()),
                      static_cast<std::uint32_t>(bytes.size())});
    values += bytes;
  }
  std::vector<MaterialTextureRecord> textures;
  std::vector<UvMapping> mappings;
  for (const auto& [name, use] : material.textures) {
    mappings.push_back(use.mapping);
    textures.push_back(
        {writer.addName(name), writer.addName(outlines[textures.size()].path), use.sampling});
  }
  writer.addText(effectPathTag, effect.path);
  writer.addRecords<MaterialBlockRecord>(materialBlocksTag, blocks);
  writer.addRecords<char>(valuesTag, values);
  writer.addRecords<MaterialTextureRecord>(materialTexturesTag, textures);
  if (std::ranges::count(mappings, UvMapping()) < std::ssize(mappings))
    writer.addRecords<UvMapping>(mappingsTag, mappings);
  if (material.surface != Surface()) writer.addRecord(surfaceTag, material.surface);
  return std::move(writer).finish();
}

void requireNative(const Job& job) {
  if (!isClassic(job)) return;
  fail({}, "the classic format has no materials",
       R"(give materials, their effects and their meshes format = "native")");
}

// The settings say what a texture is, unless its source is a .dds or a .ktx2.
void requireSameKind(const TextureUse& use, TextureOutline texture, const Resource& sampler,
                     Context& context) {
  if (use.job.kind.empty() && hasExtension(use.job.source, textureType.builtExtensions)) {
    const Summary summary = context.summaryOf(use.job, use.where);
    if (summary.hasFailed) return;
    texture.isCube = fromWire<TextureSummary>(summary.bytes).faceCount == 6;
    texture.isArray = fromWire<TextureSummary>(summary.bytes).layerCount > 1;
  }
  const auto nameOfKind = [](bool isCube, bool isArray) -> std::string_view {
    return isCube    ? (isArray ? "an array of cubes" : "a cube")
           : isArray ? "an array of 2D images"
                     : "one 2D image";
  };
  const std::string_view given = nameOfKind(texture.isCube, texture.isArray);
  const std::string_view wanted =
      nameOfKind(sampler.texture.dimension == Dimension::Cube, sampler.texture.isArray != 0);
  if (given == wanted) return;
  fail(
      use.where,
      fmt::format("'{}' is {}, and the shaders declare {} for {}", use.job.source, given, wanted,
                  sampler.name),
      R"(the setting cube makes a cube, as in { path = "right.jpg", cube = "faces" }, and the setting layers an array)");
}

std::string finishMaterial(const Material& material, const EffectInterface& effect, const Job& job,
                           Context& context) {
  std::vector<Registration> textures;
  for (const auto& [name, use] : material.textures) textures.push_back({use.job, use.where});
  const std::vector<TextureOutline> outlines = registerTextures(textures, context);
  for (std::size_t at = 0; const auto& [name, use] : material.textures) {
    const auto sampler = std::ranges::find(effect.samplers, name, &Resource::name);
    if (sampler != effect.samplers.end()) requireSameKind(use, outlines[at], *sampler, context);
    ++at;
  }
  return encodeMaterial(material, outlines, effect, job.target);
}

std::string buildMaterialOfModel(const Job& job, const MaterialOfModel& source, Context& context) {
  requireNative(job);
  const EffectInterface effect =
      interfaceOfEffect(source.effect, {}, source.material.surface, job, context);
  return finishMaterial(fitModelMaterial(job, source, effect, context), effect, job, context);
}

std::string buildMaterial(const Job& job, Context& context) {
  requireNative(job);
  const auto document = evaluate(context.read(job.source), context);
  const Value root = document->root();
  const auto [name, parameters, textures] = knownFields(root, {"effect", "parameters", "textures"});
  if (!name)
    fail(root.location(), "the material names no effect", R"(add effect = "Effects/lit.effect")");
  const EffectInterface effect =
      interfaceOfEffect(assetPath(name.text(), name.location()), name.location(), {}, job, context);
  return finishMaterial(readTableMaterial(root, parameters, textures, effect, job.target, context),
                        effect, job, context);
}

std::string materialPath(const Job& job) {
  return withTag(replaceExtension(job.source, ".kmat"), job.tag);
}

}  // namespace

const AssetType materialType{
    .name = "materials",
    .singular = "material",
    .extensions = ".material .mat",
    .settings = {&formatSetting},
    .warnings = {&parameterUnsetWarning, &materialUnreadWarning},
    .main = {.outputPath = materialPath, .build = buildMaterial},
    .otherKinds = {modelMaterialsKind(),
                   kindFor<MaterialOfModel, buildMaterialOfModel>({.outputPath = materialPath})},
    .inspector = &materialInspector};

}  // namespace kiln::pipeline
