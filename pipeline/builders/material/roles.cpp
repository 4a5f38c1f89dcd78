#include "pipeline/builders/material/roles.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

using Numbers = std::vector<float>;

template <auto Field>
Numbers numbersAt(const ModelMaterial& material) {
  if constexpr (std::is_same_v<decltype(Field), float ModelMaterial::*>) {
    return {material.*Field};
  } else {
    return {(material.*Field).begin(), (material.*Field).end()};
  }
}

// The inverse of roughnessOf, within the range that Phong shaders expect.
Numbers shininessOf(const ModelMaterial& material) {
  const float square = material.roughness * material.roughness;
  return {std::clamp(2 / std::max(square * square, 1e-6F) - 2, 1.0F, 1000.0F)};
}

constexpr TextureRole textures[] = {
    {"baseColorTexture", "color", "basecolor basecolour albedo diffuse color colour",
     ImageRole::BaseColor},
    {"normalTexture", "normal", "normal normals bump", ImageRole::Normal},
    {"metallicRoughnessTexture", "data",
     "metallicroughness metalroughness metalrough roughnessmetallic", ImageRole::Roughness, true},
    {"occlusionTexture", "data", "occlusion ambientocclusion ao", ImageRole::Occlusion},
    {"emissiveTexture", "color", "emissive emission", ImageRole::Emissive},
    {"specularTexture", "color", "specular specularcolor spec", ImageRole::Specular},
    {"roughnessTexture", "data", "roughness rough", ImageRole::Roughness, false, true},
    {"metallicTexture", "data", "metallic metalness metal", ImageRole::Metallic, false, true},
    {"opacityTexture", "data", "opacity alpha", ImageRole::Opacity, false, true},
};

constexpr ParameterRole parameters[] = {
    {"baseColor", numbersAt<&ModelMaterial::baseColor>,
     "basecolor basecolour albedo diffuse diffusecolor color colour tint"},
    {"emissive", numbersAt<&ModelMaterial::emissive>, "emissive emissivecolor emission"},
    {"specular", numbersAt<&ModelMaterial::specular>, "specular specularcolor"},
    {"metallic", numbersAt<&ModelMaterial::metallic>, "metallic metalness"},
    {"roughness", numbersAt<&ModelMaterial::roughness>, "roughness"},
    {"shininess", shininessOf, "shininess"},
    {"normalScale", numbersAt<&ModelMaterial::normalScale>, "normalscale normalstrength"},
    {"occlusionStrength", numbersAt<&ModelMaterial::occlusionStrength>, "occlusionstrength"},
    {"ior", numbersAt<&ModelMaterial::indexOfRefraction>, "ior"},
    {"opacity", [](const ModelMaterial& it) { return Numbers{it.baseColor[3]}; }, "opacity"},
    {"alphaCutoff", [](const ModelMaterial& it) { return Numbers{it.surface.alphaCutoff}; },
     "alphacutoff cutoff"},
    {"unlit",
     [](const ModelMaterial& it) { return Numbers{static_cast<float>(it.surface.isUnlit)}; },
     "unlit isunlit"},
};

// Returns the words of a name that count, joined.
std::string meaningOf(std::string_view name) {
  constexpr std::string_view fillers = "factor image map material sampler tex texture";
  std::string meaning;
  for (const std::string& word : wordsOfName(name)) {
    if (word.size() > 1 && !isOneOf(word, fillers)) meaning += word;
  }
  return meaning;
}

template <typename Role>
const Role* roleMeaning(std::string_view meaning, std::span<const Role> roles) {
  for (const Role& role : roles) {
    if (isOneOf(meaning, role.words)) return &role;
  }
  return nullptr;
}

}  // namespace

std::span<const TextureRole> textureRoles() { return textures; }

const TextureRole* textureRoleOf(std::string_view name) {
  return roleMeaning(meaningOf(name), textureRoles());
}

const ParameterRole* parameterRoleOf(std::string_view name) {
  return roleMeaning<ParameterRole>(meaningOf(name), parameters);
}

std::optional<MappingRole> mappingRoleOf(std::string_view name) {
  const std::string meaning = meaningOf(name);
  for (const std::string_view ending : {"uvtransform", "transform", "uvset", "texcoord", "coord"}) {
    if (!meaning.ends_with(ending)) continue;
    const auto* texture =
        roleMeaning(meaning.substr(0, meaning.size() - ending.size()), textureRoles());
    if (texture != nullptr) return MappingRole{texture, ending.ends_with("transform")};
  }
  return std::nullopt;
}

}  // namespace kiln::pipeline
