#include "pipeline/builders/material/roles.hpp"

#include <algorithm>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

template <auto Field>
std::span<const float> numbersAt(const ModelMaterial& material) {
  if constexpr (std::is_same_v<decltype(Field), float ModelMaterial::*>) {
    return {&(material.*Field), 1};
  } else {
    return material.*Field;
  }
}

constexpr TextureRole textures[imageRoleCount] = {
    {"baseColorTexture", "color", "basecolor basecolour albedo diffuse color colour"},
    {"normalTexture", "normal", "normal normals bump"},
    {"metallicRoughnessTexture", "data",
     "metallicroughness metalroughness metalrough roughnessmetallic"},
    {"occlusionTexture", "data", "occlusion ambientocclusion ao"},
    {"emissiveTexture", "color", "emissive emission"},
};

constexpr ParameterRole parameters[] = {
    {"baseColor", numbersAt<&ModelMaterial::baseColor>,
     "basecolor basecolour albedo diffuse diffusecolor color colour tint"},
    {"emissive", numbersAt<&ModelMaterial::emissive>, "emissive emissivecolor emission"},
    {"metallic", numbersAt<&ModelMaterial::metallic>, "metallic metalness"},
    {"roughness", numbersAt<&ModelMaterial::roughness>, "roughness"},
    {"normalScale", numbersAt<&ModelMaterial::normalScale>, "normalscale normalstrength"},
    {"occlusionStrength", numbersAt<&ModelMaterial::occlusionStrength>, "occlusionstrength"},
    {"alphaCutoff", numbersAt<&ModelMaterial::alphaCutoff>, "alphacutoff cutoff"},
};

template <typename Role>
const Role* roleOf(std::string_view name, std::span<const Role> roles) {
  constexpr std::string_view fillers = "factor image map material sampler tex texture";
  std::string meaning;
  for (const std::string& word : wordsOfName(name)) {
    if (word.size() > 1 && !isOneOf(word, fillers)) meaning += word;
  }
  for (const Role& role : roles) {
    if (isOneOf(meaning, role.words)) return &role;
  }
  return nullptr;
}

}  // namespace

std::span<const TextureRole> textureRoles() { return textures; }
std::span<const ParameterRole> parameterRoles() { return parameters; }

const TextureRole* textureRoleOf(std::string_view name) { return roleOf(name, textureRoles()); }
const ParameterRole* parameterRoleOf(std::string_view name) {
  return roleOf(name, parameterRoles());
}

}  // namespace kiln::pipeline
