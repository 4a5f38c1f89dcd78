#include "pipeline/builders/material/material_textures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/texture/model_textures.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"

namespace kiln::pipeline {
namespace {

// A word of the setting `textures` is KEY=VALUE for all images, or ROLE.KEY=VALUE.
std::pair<std::string_view, std::string_view> splitRole(std::string_view word) {
  const std::size_t dot = splitPair(word).first.find('.');
  if (dot == std::string_view::npos) return {{}, word};
  return {word.substr(0, dot), word.substr(dot + 1)};
}

void checkImageSettings(Words& words, const Location& where) {
  for (const std::string& word : words) {
    const auto [role, assignment] = splitRole(word);
    if (!role.empty() && textureRoleOf(role) == nullptr)
      fail(where, fmt::format("'{}' is no role of a model's image", role),
           "name it as a sampler is named, such as base_color, normal or metallic_roughness");
    const auto [key, value] = splitPair(assignment);
    checkSetting(findSetting(textureType.settings, key, textureType.name, where),
                 {std::string(value)}, where);
  }
}

}  // namespace

const Setting texturesSetting{.name = "textures",
                              .shape = Setting::Shape::Table,
                              .help =
                                  "Settings for the images of a model's materials, for all or by "
                                  "role: { max_size = 1024, normal = { mips = false } }.",
                              .refine = checkImageSettings};

ModelTextures::ModelTextures(const Job& job, const MaterialOfModel& source,
                             const EffectInterface& effect, Context& context)
    : job_(job), source_(source), material_(source.material), context_(context) {
  std::map<std::string, const TextureRole*> roles;
  for (const Resource& sampler : effect.samplers) {
    if (!sampler.isUsed || !isPlain2d(sampler)) continue;
    const TextureRole* role = textureRoleOf(sampler.name);
    if (role == nullptr && effect.samplers.size() == 1) role = textureRoles().data();
    if (role == nullptr) unknownSamplers_.push_back(sampler.name);
    if (role != nullptr) sampledRoles_.insert(roles[sampler.name] = role);
  }
  // glTF keeps the opacity in the base colour's alpha.
  ModelImage& opacity = material_.image(ImageRole::Opacity);
  if (samples(ImageRole::Opacity) && !opacity.isThere() &&
      material_.surface.alphaMode != AlphaMode::Opaque) {
    opacity = material_.image(ImageRole::BaseColor);
    opacity.source = {NumberSource::Alpha};
  }
  for (const TextureRole& role : textureRoles()) {
    const bool isSampled =
        samples(role.image) || (role.isMetallicRoughness && samples(ImageRole::Metallic));
    if (!isSampled && !role.isPartOfAnother && mainImageOf(role).isThere())
      roles.emplace(role.name, &role);
  }
  for (const auto& [name, role] : roles) textures_[name] = textureFor(*role);
}

bool ModelTextures::samples(ImageRole image) const {
  return std::ranges::count(sampledRoles_, image, &TextureRole::image) > 0;
}

const ModelImage& ModelTextures::mainImageOf(const TextureRole& role) const {
  const ModelImage& own = material_.image(role.image);
  if (own.isThere()) return own;
  if (role.isMetallicRoughness) return material_.image(ImageRole::Metallic);
  const bool takesOpacity = role.image == ImageRole::BaseColor && !samples(ImageRole::Opacity);
  return takesOpacity ? material_.image(ImageRole::Opacity) : own;
}

Settings ModelTextures::settingsFor(const TextureRole& role) const {
  Settings settings;
  settings.set(usageSetting.name, {std::string(role.usage)});
  // A shader compares the cutoff with the image's alpha times the material's.
  const float cutoff = material_.surface.alphaCutoff / material_.baseColor[3];
  if (role.image == ImageRole::BaseColor && cutoff > 0 && cutoff <= 1)
    settings.set(alphaCutoffSetting.name, {fmt::format("{}", cutoff)});
  for (const bool isForRole : {false, true}) {
    for (const std::string& word : source_.imageSettings) {
      const auto [name, assignment] = splitRole(word);
      if (isForRole ? textureRoleOf(name) == &role : name.empty())
        applyAssignment(settings, textureType.settings, assignment, textureType.name);
    }
  }
  return settings;
}

void ModelTextures::requireSameMapping(const ModelImage& first, const ModelImage& second) {
  if (!first.isThere() || !second.isThere() || first.mapping == second.mapping) return;
  context_.report(materialFeatureWarning.at(
      {},
      fmt::format("the material '{}' of '{}' has two images with different uvs, which one texture "
                  "cannot hold",
                  material_.name, job_.source),
      "give the effect samplers of their own for roughness, metallic and opacity"));
}

// Unless the effect has a sampler for it, an image of the opacity becomes this texture's alpha.
Job ModelTextures::baseColorJob(Settings settings) {
  const ModelImage& colors = material_.image(ImageRole::BaseColor);
  const ModelImage& opacity = material_.image(ImageRole::Opacity);
  const auto plain = [&](bool keepsAlpha) {
    return textureJobForImage(job_, colors.name, std::move(settings), keepsAlpha, context_);
  };
  if (!opacity.isThere()) return plain(material_.surface.alphaMode != AlphaMode::Opaque);
  if (samples(ImageRole::Opacity)) return plain(false);
  const bool isOwnAlpha = opacity.name == colors.name &&
                          opacity.source.channel >= NumberSource::Alpha &&
                          opacity.source == NumberSource{opacity.source.channel};
  if (isOwnAlpha) return plain(true);
  requireSameMapping(colors, opacity);
  PackedImage packed{colors.name};
  packed.channels[3] = {opacity.name, opacity.source};
  return textureJobForPacked(job_, packed, std::move(settings));
}

Job ModelTextures::metallicRoughnessJob(Settings settings) {
  const ModelImage& roughness = material_.image(ImageRole::Roughness);
  const ModelImage& metallic = material_.image(ImageRole::Metallic);
  if (roughness.name == metallic.name && roughness.source == NumberSource{NumberSource::Green} &&
      metallic.source == NumberSource{NumberSource::Blue})
    return textureJobForImage(job_, roughness.name, std::move(settings), false, context_);
  requireSameMapping(roughness, metallic);
  PackedImage packed;
  packed.channels[1] = {roughness.name, roughness.source};
  packed.channels[2] = {metallic.name, metallic.source};
  return textureJobForPacked(job_, packed, std::move(settings));
}

TextureUse ModelTextures::textureFor(const TextureRole& role) {
  const ModelImage& image = mainImageOf(role);
  // Each effect has stand-ins of its own.
  if (!image.isThere())
    return {plainTextureJobFor(source_.effect, role.usage == "normal", job_.target)};
  TextureUse use{.sampling = image.sampling, .mapping = image.mapping};
  Settings settings = settingsFor(role);
  if (role.image == ImageRole::BaseColor) {
    use.job = baseColorJob(std::move(settings));
  } else if (role.isMetallicRoughness) {
    use.job = metallicRoughnessJob(std::move(settings));
  } else if (image.source == NumberSource()) {
    use.job = textureJobForImage(job_, image.name, std::move(settings), false, context_);
  } else {
    const PackedImage::Channel grey{image.name, image.source};
    use.job = textureJobForPacked(job_, {{}, {grey, grey, grey}}, std::move(settings));
  }
  return use;
}

}  // namespace kiln::pipeline
