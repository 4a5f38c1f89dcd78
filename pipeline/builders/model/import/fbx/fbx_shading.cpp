#include "pipeline/builders/model/import/fbx/fbx_shading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// The names of one kind of material's properties, each after the prefix. Where a member has several
// names between spaces, the first that the material has counts.
struct Shading {
  std::string_view prefix;
  std::string_view color;  // A material is of this kind if it has this property.
  std::string_view colorWeight;
  std::string_view emissive;
  std::string_view emissiveWeight;
  std::string_view specular;
  std::string_view specularWeight;
  std::string_view roughness;
  std::string_view isGlossiness;  // If this is 1, the roughness and its map are the reverse.
  std::string_view metallic;
  std::string_view opacity;
  std::string_view extraLayers;  // A built material cannot hold these, unless they are 0.
  // The properties that textures are connected to, in the order of ImageRole.
  std::array<std::string_view, imageRoleCount> maps;
};

constexpr Shading shadings[] = {
    // Maya's Stingray PBS.
    {.prefix = "Maya|",
     .color = "base_color",
     .emissive = "emissive",
     .emissiveWeight = "emissive_intensity",
     .roughness = "roughness",
     .metallic = "metallic",
     .opacity = "opacity",
     .maps = {"TEX_color_map", "TEX_normal_map", "TEX_emissive_map", "", "TEX_ao_map",
              "TEX_roughness_map", "TEX_metallic_map"}},
    // Maya's and Arnold's standard surface, and OpenPBR.
    {.prefix = "Maya|",
     .color = "baseColor",
     .colorWeight = "base baseWeight",
     .emissive = "emissionColor",
     .emissiveWeight = "emission emissionLuminance",
     .specular = "specularColor",
     .specularWeight = "specular specularWeight",
     .roughness = "specularRoughness",
     .metallic = "metalness baseMetalness",
     .opacity = "opacity geometryOpacity",
     .extraLayers = "coat coatWeight fuzzWeight sheen subsurface subsurfaceWeight transmission "
                    "transmissionWeight",
     .maps = {"baseColor", "normalCamera", "emissionColor", "specularColor", "",
              "specularRoughness", "metalness baseMetalness", "opacity geometryOpacity"}},
    // The physical material of 3ds Max.
    {.prefix = "3dsMax|Parameters|",
     .color = "base_color",
     .colorWeight = "base_weight",
     .emissive = "emit_color",
     .emissiveWeight = "emission",
     .specular = "refl_color",
     .specularWeight = "reflectivity",
     .roughness = "roughness",
     .isGlossiness = "roughness_inv",
     .metallic = "metalness",
     .extraLayers = "coating scattering sheen transparency",
     .maps = {"base_color_map", "bump_map", "emit_color_map", "refl_color_map", "", "roughness_map",
              "metalness_map", "cutout_map"}},
    // The two PBR materials of 3ds Max.
    {.prefix = "3dsMax|main|",
     .color = "basecolor",
     .emissive = "emit_color",
     .specular = "Specular",
     .roughness = "roughness glossiness",
     .isGlossiness = "useGlossiness",
     .metallic = "metalness",
     .maps = {"base_color_map", "norm_map", "emit_color_map", "specular_map", "ao_map",
              "roughness_map glossiness_map", "metalness_map", "opacity_map"}},
    // Lambert and Phong, which every other material falls back on.
    {.color = "DiffuseColor Diffuse",
     .colorWeight = "DiffuseFactor",
     .emissive = "EmissiveColor",
     .emissiveWeight = "EmissiveFactor",
     .specular = "SpecularColor",
     .specularWeight = "SpecularFactor",
     .maps = {"DiffuseColor", "NormalMap Bump", "EmissiveColor EmissiveFactor",
              "SpecularColor SpecularFactor", "", "ShininessExponent Shininess",
              "ReflectionFactor ReflectionColor", "TransparentColor TransparencyFactor"}},
};

class ShadingReader {
 public:
  ShadingReader(const FbxDocument& document, const FbxObject& source, FbxTextures& textures)
      : document_(document), source_(source), properties_(source.properties), textures_(textures) {
    shading_ = std::find_if(shadings, std::end(shadings) - 1, [&](const Shading& it) {
      return properties_.has(fmt::format("{}{}", it.prefix, it.color));
    });
  }

  // A texture takes the place of the value that it is connected to.
  ModelMaterial read() && {
    for (std::size_t role = 0; role < imageRoleCount; ++role)
      textures_[role] = textureAt(shading_->maps[role]);
    const Point color = has(ImageRole::BaseColor)
                            ? Point(1)
                            : value(shading_->color, 1) * value(shading_->colorWeight, 1);
    const auto [red, green, blue] = vectorOf(color);
    material_.baseColor = {red, green, blue, has(ImageRole::Opacity) ? 1 : opacity()};
    material_.emissive =
        weighted(ImageRole::Emissive, shading_->emissive, shading_->emissiveWeight, 0);
    material_.specular =
        weighted(ImageRole::Specular, shading_->specular, shading_->specularWeight, 1);
    shading_->prefix.empty() ? readPhong() : readPhysical();
    if (has(ImageRole::Roughness)) material_.roughness = 1;
    if (has(ImageRole::Metallic)) material_.metallic = 1;
    material_.image(ImageRole::Opacity).source = {NumberSource::Coverage};
    noteUnsupported();
    return std::move(material_);
  }

 private:
  bool has(ImageRole role) const { return textures_[static_cast<std::size_t>(role)] != nullptr; }

  Point value(std::string_view names, double fallback) const {
    for (const std::string_view name : split(names, ' ')) {
      const std::string whole = fmt::format("{}{}", shading_->prefix, name);
      if (properties_.has(whole)) return properties_.vector(whole, Point(fallback));
    }
    return Point(fallback);
  }

  Vector3 weighted(ImageRole role, std::string_view color, std::string_view weight,
                   double fallback) const {
    const Point product = (has(role) ? Point(1) : value(color, fallback)) * value(weight, 1);
    return vectorOf(glm::clamp(product, -1e30, 1e30));
  }

  // Stingray has a switch use_NAME for each TEX_NAME, and 3ds Max has NAME_on.
  const FbxObject* textureAt(std::string_view names) const {
    for (const std::string_view name : split(names, ' ')) {
      const std::string switchName = name.starts_with("TEX_")
                                         ? fmt::format("use_{}", name.substr(4))
                                         : fmt::format("{}_on", name);
      const std::string property = fmt::format("{}{}", shading_->prefix, name);
      for (const auto& [object, connected] : source_.sources) {
        if (connected == property && object->type.ends_with("Texture") &&
            value(switchName, 1).x != 0)
          return object;
      }
    }
    return nullptr;
  }

  // Exporters disagree on whether the colour or the factor holds the transparency, but their
  // product is right for all. Most also write the result as Opacity.
  float opacity() const {
    const auto mean = [](Point color) {
      return static_cast<float>(std::clamp((color.x + color.y + color.z) / 3, 0.0, 1.0));
    };
    if (!shading_->prefix.empty()) return mean(value(shading_->opacity, 1));
    if (FbxProperties{properties_.own}.has("Opacity")) return mean(value("Opacity", 1));
    return 1 - mean(value("TransparentColor", 0) * value("TransparencyFactor", 0));
  }

  void readPhysical() {
    const auto roughness = static_cast<float>(value(shading_->roughness, 1).x);
    const bool isGlossiness = value(shading_->isGlossiness, 0).x == 1;
    material_.roughness = isGlossiness ? 1 - roughness : roughness;
    if (isGlossiness) material_.image(ImageRole::Roughness).source = {NumberSource::Red, -1, 1};
    material_.metallic = static_cast<float>(value(shading_->metallic, 0).x);
  }

  // Blender keeps its roughness in the shininess, and its metal in the reflection.
  void readPhong() {
    const auto shininess =
        static_cast<float>(std::max(value("ShininessExponent Shininess", 0).x, 0.0));
    if (!document_.isFromBlender()) {
      material_.roughness = roughnessOf(shininess);
      material_.image(ImageRole::Roughness).source = {NumberSource::Red, -1, 1};
      return;
    }
    material_.roughness = 1 - std::sqrt(shininess) / 10;
    material_.metallic = static_cast<float>(value("ReflectionFactor", 0).x);
    if (has(ImageRole::Normal))
      material_.normalScale = static_cast<float>(value("BumpFactor", 1).x);
  }

  void noteUnsupported() {
    for (const std::string_view name : split(shading_->extraLayers, ' ')) {
      if (value(name, 0).x > 0)
        addUnsupported(material_, document_.start(), fmt::format("the layer '{}'", name));
    }
    if (textureAt("DisplacementColor VectorDisplacementColor displacement_map") != nullptr)
      addUnsupported(material_, document_.start(), "a displacement map");
  }

  const FbxDocument& document_;
  const FbxObject& source_;
  const FbxProperties& properties_;
  FbxTextures& textures_;
  const Shading* shading_;
  ModelMaterial material_{source_.name};
};

}  // namespace

ModelMaterial readFbxShading(const FbxDocument& document, const FbxObject& source,
                             FbxTextures& textures) {
  return ShadingReader(document, source, textures).read();
}

}  // namespace kiln::pipeline
