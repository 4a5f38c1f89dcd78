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
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

// The job's other settings are named after roles. A parameter has its numbers, and an image its
// source, its number in that or nothing, and its sampling.
const Setting effectSetting{.name = "effect"};

Words wordsOf(std::span<const float> numbers) {
  Words words;
  for (const float number : numbers)
    words.push_back(fmt::format("{}", std::isfinite(number) ? number : 0));
  return words;
}

Settings settingsOf(const ModelMaterial& material, std::string_view effect,
                    const std::string& model) {
  Settings settings;
  settings.set(effectSetting.name, {std::string(effect)});
  for (const ParameterRole& role : parameterRoles())
    settings.set(role.name, wordsOf(role.numbersOf(material)));
  for (std::size_t role = 0; role < imageRoleCount; ++role) {
    const ModelImage& image = material.images[role];
    if (!image.isThere()) continue;
    const auto word = [](auto choice) { return std::to_string(static_cast<int>(choice)); };
    settings.set(
        textureRoles()[role].name,
        {image.embedded ? model : image.path, image.embedded ? std::to_string(*image.embedded) : "",
         word(image.sampling.wrapU), word(image.sampling.wrapV), word(image.sampling.filter)});
  }
  return settings;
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

// Where the model has no image, one texel that changes nothing stands in. Each effect has its own.
TextureUse textureFor(const TextureRole& role, const Job& job, Context& context) {
  const Words* image = job.settings.find(role.name);
  Settings settings;
  settings.set(usageSetting.name,
               {std::string(image != nullptr || role.usage == "normal" ? role.usage : "color")});
  if (image == nullptr) {
    settings.set(imageSetting.name, {role.usage == "normal" ? "flat" : "white"});
    return {textureJobFor(effectOfModelMaterial(job), std::move(settings), job.target)};
  }
  const Words& words = *image;
  if (!words[1].empty()) settings.set(imageSetting.name, {words[1]});
  if (words[1].empty() && hasExifRotation(words[0], job.target, context))
    settings.set(exifRotationSetting.name, {"false"});
  const std::string& cutoff = job.settings.find(alphaCutoffRole)->front();
  if (&role == textureRoles().data() && numberIn(cutoff) > 0)
    settings.set(alphaCutoffSetting.name, {cutoff});
  const auto choice = [&](std::size_t at) {
    return static_cast<std::uint8_t>(numberIn(words[at]));
  };
  return {textureJobFor(words[0], std::move(settings), job.target),
          {Wrap{choice(2)}, Wrap{choice(3)}, Filter{choice(4)}}};
}

void fitTextures(const Job& job, const EffectInterface& effect, Material& material, Words& unset,
                 Context& context) {
  std::set<const TextureRole*> placed;
  for (const Resource& sampler : effect.samplers) {
    if (!sampler.isUsed || !isPlain2d(sampler)) continue;
    const TextureRole* role = textureRoleOf(sampler.name);
    if (role == nullptr && effect.samplers.size() == 1) role = textureRoles().data();
    if (role == nullptr) unset.push_back(sampler.name);
    if (role != nullptr)
      material.textures[sampler.name] = textureFor(**placed.insert(role).first, job, context);
  }
  for (const TextureRole& role : textureRoles()) {
    if (!placed.contains(&role) && job.settings.find(role.name) != nullptr)
      material.textures.emplace(role.name, textureFor(role, job, context));
  }
}

void fitBlock(const Job& job, const Resource& block, Material& material, Words& unset) {
  std::string bytes(blockSizeOf(block.members), '\0');
  Words unknown;
  for (const Member& member : block.members) {
    const ParameterRole* role = parameterRoleOf(member.name);
    const Words words = role == nullptr ? Words() : *job.settings.find(role->name);
    const bool fits =
        member.dimensions.empty() && member.type == DataType{Scalar::Float, member.type.rows} &&
        (member.type.rows == words.size() || (member.type.rows > 2 && words.size() > 2));
    if (!fits && !isPadding(member)) unknown.push_back(member.name);
    if (!fits) continue;
    std::vector<double> numbers(member.type.rows, 1);
    std::transform(words.begin(), words.begin() + std::min(std::ssize(words), std::ssize(numbers)),
                   numbers.begin(), numberIn);
    writeNumbers(member, member.offset, numbers, bytes);
  }
  if (!isMeantForMaterials(block) && !unknown.empty()) return;  // It is the game's.
  material.blocks[block.name] = std::move(bytes);
  std::ranges::move(unknown, std::back_inserter(unset));
}

}  // namespace

std::vector<std::string> registerModelMaterials(std::vector<ModelMaterial> materials,
                                                std::string_view effect, const Job& mesh,
                                                Context& context) {
  const Source model = context.find(mesh.source, {});
  const std::string effectTag = readableTag(replaceExtension(fileNameOf(effect), ""));
  std::set<std::string> tags;
  std::vector<std::string> paths;
  for (ModelMaterial& material : materials) {
    findImages(material, model, context);
    for (float* share : {&material.metallic, &material.roughness, &material.baseColor[3]})
      *share = std::clamp(*share, 0.0F, 1.0F);
    std::string tag = readableTag(material.name);
    while (!tags.insert(tag).second) tag += fmt::format("-{}", paths.size());
    Job job{std::string(materialType.name), model.path, settingsOf(material, effect, model.path),
            mesh.target, fmt::format("{}+{}", tag, effectTag)};
    paths.push_back(runTimePath(outputPathOf(materialType, job)));
    context.registerJob(std::move(job), {});
  }
  return paths;
}

bool isOfModel(const Job& material) { return !material.part.empty(); }

std::string effectOfModelMaterial(const Job& material) {
  return std::string(material.settings.word(effectSetting));
}

Material fitModelMaterial(const Job& job, const EffectInterface& effect, Context& context) {
  Material material;
  Words unset;
  fitTextures(job, effect, material, unset, context);
  for (const Resource& block : effect.blocks) {
    if (block.isUsed) fitBlock(job, block, material, unset);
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
