#include "pipeline/builders/material/model_materials.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/block_writer.hpp"
#include "pipeline/builders/material/material_builder.hpp"
#include "pipeline/builders/material/roles.hpp"
#include "pipeline/builders/model/import/side_files.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

struct ModelMaterials {
  static constexpr std::string_view kind = "materials of a model";
  std::string effect;
  std::vector<std::size_t> numbers;  // In the scene.
  Words tags;                        // One for each number.
};

template <typename Wire>
void fields(Wire& wire, ModelMaterials& it) {
  wire(it.effect, it.numbers, it.tags);
}

void findImages(ModelMaterial& material, const Source& model, Context& context) {
  for (ModelImage& image : material.images) {
    if (image.path.empty()) continue;
    const auto found = findSideFile(model, image.path, false, image.where, context);
    if (!found) {
      context.report(missingSideFileWarning.at(
          image.where,
          fmt::format("cannot find the image '{}', which the material '{}' needs", image.path,
                      material.name),
          "put it beside the model, or where the model says within the roots"));
    }
    // White in its place would make the whole surface glow.
    if (!found && &image == &material.image(ImageRole::Emissive)) material.emissive = {};
    image.path = found ? found->path : "";
    image.where = {};  // Or an edit elsewhere in the file would build this material again.
  }
}

std::string readableTag(std::string_view name) {
  std::string tag;
  for (const char c : name.substr(0, 40)) {
    if (isNamePart(c) || (!tag.empty() && tag.back() != '-'))
      tag += isNamePart(c) ? lowerCase(c) : '-';
  }
  return tag.empty() ? "material" : tag;
}

Job materialJobFor(const std::string& model, const std::string& tag, Target target) {
  return {std::string(materialType.name), model, {}, target, tag};
}

void registerEach(std::vector<ModelMaterial> materials, const ModelMaterials& all, const Job& job,
                  Context& context) {
  const Source model = context.find(job.source, {});
  for (std::size_t at = 0; at < materials.size(); ++at) {
    ModelMaterial& material = materials[at];
    findImages(material, model, context);
    for (float* share : {&material.metallic, &material.roughness, &material.baseColor[3]})
      *share = std::clamp(*share, 0.0F, 1.0F);
    context.registerJob(withPayload(materialJobFor(model.path, all.tags[at], job.target),
                                    MaterialOfModel{all.effect, std::move(material)}),
                        {});
  }
}

void runModelMaterials(const Job& job, const ModelMaterials& all, Context& context) {
  registerEach(importedMaterials(job.source, all.numbers, context), all, job, context);
}

// Where the model has no image, one texel that changes nothing stands in. Each effect has its own.
TextureUse textureFor(const TextureRole& role, const MaterialOfModel& source, const Job& job,
                      Context& context) {
  const ModelImage& image = source.material.images[&role - textureRoles().data()];
  if (!image.isThere())
    return {plainTextureJobFor(source.effect, role.usage == "normal", job.target)};
  Settings settings;
  settings.set(usageSetting.name, {std::string(role.usage)});
  if (&role == textureRoles().data() && source.material.alphaCutoff > 0)
    settings.set(alphaCutoffSetting.name, {fmt::format("{}", source.material.alphaCutoff)});
  if (image.embedded)
    return {embeddedTextureJobFor(job.source, image, std::move(settings), job.target),
            image.sampling};
  if (hasExifRotation(image.path, context)) settings.set(exifRotationSetting.name, {"false"});
  return {textureJobFor(image.path, std::move(settings), job.target), image.sampling};
}

void fitTextures(const MaterialOfModel& source, const Job& job, const EffectInterface& effect,
                 Material& material, Words& unset, Context& context) {
  std::set<const TextureRole*> placed;
  for (const Resource& sampler : effect.samplers) {
    if (!sampler.isUsed || !isPlain2d(sampler)) continue;
    const TextureRole* role = textureRoleOf(sampler.name);
    if (role == nullptr && effect.samplers.size() == 1) role = textureRoles().data();
    if (role == nullptr) unset.push_back(sampler.name);
    if (role != nullptr)
      material.textures[sampler.name] =
          textureFor(**placed.insert(role).first, source, job, context);
  }
  for (std::size_t at = 0; at < imageRoleCount; ++at) {
    const TextureRole& role = textureRoles()[at];
    if (!placed.contains(&role) && source.material.images[at].isThere())
      material.textures.emplace(role.name, textureFor(role, source, job, context));
  }
}

void fitBlock(const ModelMaterial& source, const Resource& block, Material& material,
              Words& unset) {
  std::string bytes(blockSizeOf(block.members), '\0');
  Words unknown;
  for (const Member& member : block.members) {
    const ParameterRole* role = parameterRoleOf(member.name);
    const auto given = role == nullptr ? std::span<const float>() : role->numbersOf(source);
    const bool fits =
        member.dimensions.empty() && member.type == DataType{Scalar::Float, member.type.rows} &&
        (member.type.rows == given.size() || (member.type.rows > 2 && given.size() > 2));
    if (!fits && !isPadding(member)) unknown.push_back(member.name);
    if (!fits) continue;
    std::vector<double> numbers(member.type.rows, 1);
    for (std::size_t at = 0; at < std::min(given.size(), numbers.size()); ++at)
      numbers[at] = std::isfinite(given[at]) ? given[at] : 0;
    writeNumbers(member, member.offset, numbers, bytes);
  }
  if (!isMeantForMaterials(block) && !unknown.empty()) return;  // It is the game's.
  material.blocks[block.name] = std::move(bytes);
  std::ranges::move(unknown, std::back_inserter(unset));
}

}  // namespace

std::vector<std::string> registerModelMaterials(std::span<const ModelMaterial> materials,
                                                std::span<const std::size_t> numbers,
                                                std::string_view effect, const Job& mesh,
                                                Context& context) {
  const std::string model = context.find(mesh.source, {}).path;
  const std::string effectTag = readableTag(replaceExtension(fileNameOf(effect), ""));
  ModelMaterials all{std::string(effect), {numbers.begin(), numbers.end()}};
  std::set<std::string> taken;
  std::vector<std::string> paths;
  for (const std::size_t number : numbers) {
    std::string tag = readableTag(materials[number].name);
    while (!taken.insert(tag).second) tag += fmt::format("-{}", paths.size());
    all.tags.push_back(fmt::format("{}+{}", tag, effectTag));
    paths.push_back(runTimePath(
        outputPathOf(materialType, materialJobFor(model, all.tags.back(), mesh.target))));
  }
  const Job job = materialJobFor(model, {}, mesh.target);
  if (context.surroundings().hasOtherJobs) {
    context.registerJob(withPayload(job, all), {});
  } else {
    std::vector<ModelMaterial> used;
    for (const std::size_t number : numbers) used.push_back(materials[number]);
    registerEach(std::move(used), all, job,
                 context);  // So that `kiln cook` tells of a missing image.
  }
  return paths;
}

JobKind modelMaterialsKind() { return kindFor<ModelMaterials, runModelMaterials>(); }

Material fitModelMaterial(const Job& job, const MaterialOfModel& source,
                          const EffectInterface& effect, Context& context) {
  Material material;
  Words unset;
  fitTextures(source, job, effect, material, unset, context);
  for (const Resource& block : effect.blocks) {
    if (block.isUsed) fitBlock(source.material, block, material, unset);
  }
  if (!unset.empty()) {
    context.report(parameterUnsetWarning.at(
        {},
        fmt::format("a model's material has nothing for these of the effect '{}': {}", effect.name,
                    join(unset, ", ")),
        "name each after its role, as in baseColorMap, normalMap, baseColor or roughness"));
  }
  return material;
}

}  // namespace kiln::pipeline
