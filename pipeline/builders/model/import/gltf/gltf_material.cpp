#include "pipeline/builders/model/import/gltf/gltf_material.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// A layer that a built material has no place for. It changes nothing while its strength is 0.
struct ExtraLayer {
  std::string_view extension;
  std::string_view strength;
  std::string_view description;
};

constexpr ExtraLayer extraLayers[] = {
    {"KHR_materials_anisotropy", "anisotropyStrength", "anisotropy"},
    {"KHR_materials_clearcoat", "clearcoatFactor", "a clear coat"},
    {"KHR_materials_diffuse_transmission", "diffuseTransmissionFactor", "diffuse transmission"},
    {"KHR_materials_iridescence", "iridescenceFactor", "iridescence"},
    {"KHR_materials_sheen", "sheenColorFactor", "sheen"},
    {"KHR_materials_transmission", "transmissionFactor", "transmission"},
};

bool isAllZero(Value numbers) {
  if (!numbers) return true;
  return numbers.isTable() ? std::ranges::all_of(itemsOf(numbers), isAllZero)
                           : numbers.number() == 0;
}

// glTF has OpenGL's numbers for these.
Sampling samplingOf(Value sampler) {
  const auto wrap = [&](std::string_view key) {
    const std::size_t mode = wholeNumber(fieldOf(sampler, key));
    return mode == 33071 ? Wrap::Clamp : mode == 33648 ? Wrap::Mirror : Wrap::Repeat;
  };
  constexpr std::array<std::size_t, 7> minFilters{0, 9728, 9729, 9984, 9985, 9986, 9987};
  Sampling sampling{
      wrap("wrapS"), wrap("wrapT"),
      wholeNumber(fieldOf(sampler, "magFilter")) == 9728 ? Filter::Nearest : Filter::Linear};
  const auto found = std::ranges::find(minFilters, wholeNumber(fieldOf(sampler, "minFilter")));
  const auto minFilter = static_cast<MinFilter>(found - minFilters.begin());
  if (found != minFilters.end() && minFilter != sampling.minification())
    sampling.minFilter = minFilter;
  return sampling;
}

UvMapping mappingOf(Value use) {
  const Value transform = extensionIn(use, "KHR_texture_transform");
  return {static_cast<std::uint32_t>(
              wholeNumber(fieldOf(transform, "texCoord"), wholeNumber(fieldOf(use, "texCoord")))),
          uvTransformOf(numbersOr(fieldOf(transform, "scale"), Vector2{1, 1}),
                        floatOr(fieldOf(transform, "rotation"), 0),
                        numbersOr(fieldOf(transform, "offset"), Vector2{0, 0}))};
}

class GltfMaterialReader {
 public:
  GltfMaterialReader(GltfFile& file, Value source) : file_(file), source_(source) {}

  ModelMaterial read() && {
    material_.name = textOr(fieldOf(source_, "name"));
    if (const Value glossy = extensionIn(source_, "KHR_materials_pbrSpecularGlossiness")) {
      readSpecularGlossiness(glossy);
    } else {
      readMetallicRoughness(fieldOf(source_, "pbrMetallicRoughness"));
      readSpecular(extensionIn(source_, "KHR_materials_specular"));
    }
    readSharedImages();
    readSurface();
    noteUnsupported();
    return std::move(material_);
  }

 private:
  void readImage(ImageRole role, Value use, NumberSource channel = {}) {
    if (!use) return;
    const Value texture = file_.item("textures", requiredField(use, "index"));
    // The plain source has lost the least, so it comes first.
    Value source = fieldOf(texture, "source");
    for (const std::string_view name : {"EXT_texture_webp", "MSFT_texture_dds"}) {
      if (!source) source = fieldOf(extensionIn(texture, name), "source");
    }
    if (const Value others = fieldOf(texture, "extensions"); !source && others) {
      for (const Value other : others.fields())
        addUnsupported(material_, other.keyLocation(), "an image of " + other.key());
    }
    if (!source) return;
    noteUnknownExtensions(use);
    noteUnknownExtensions(texture);
    ModelImage& image = material_.image(role) = {.mapping = mappingOf(use), .source = channel};
    if (const Value sampler = fieldOf(texture, "sampler"))
      image.sampling = samplingOf(file_.item("samplers", sampler));
    const Value uri = fieldOf(file_.item("images", source), "uri");
    if (!uri || isDataUri(uri.text())) {
      image.name.embedded = wholeNumber(source);
    } else {
      image.name.path = percentDecoded(uri.text());
      image.where = uri.location();
    }
  }

  void readMetallicRoughness(Value numbers) {
    material_.baseColor = numbersOr(fieldOf(numbers, "baseColorFactor"), Vector4{1, 1, 1, 1});
    material_.metallic = floatOr(fieldOf(numbers, "metallicFactor"), 1);
    material_.roughness = floatOr(fieldOf(numbers, "roughnessFactor"), 1);
    readImage(ImageRole::BaseColor, fieldOf(numbers, "baseColorTexture"));
    const Value both = fieldOf(numbers, "metallicRoughnessTexture");
    readImage(ImageRole::Roughness, both, {NumberSource::Green});
    readImage(ImageRole::Metallic, both, {NumberSource::Blue});
  }

  void readSpecular(Value numbers) {
    material_.specular = numbersOr(fieldOf(numbers, "specularColorFactor"), Vector3{1, 1, 1});
    for (float& channel : material_.specular)
      channel *= floatOr(fieldOf(numbers, "specularFactor"), 1);
    const Value color = fieldOf(numbers, "specularColorTexture");
    const Value strength = fieldOf(numbers, "specularTexture");
    if (color && strength) addUnsupported(material_, strength.location(), "two specular images");
    readImage(ImageRole::Specular, strength, {NumberSource::Alpha});
    readImage(ImageRole::Specular, color);
  }

  // Roughness is 1 less glossiness, so where there is an image, the factor has to go into that.
  void readSpecularGlossiness(Value numbers) {
    material_.baseColor = numbersOr(fieldOf(numbers, "diffuseFactor"), Vector4{1, 1, 1, 1});
    material_.specular = numbersOr(fieldOf(numbers, "specularFactor"), Vector3{1, 1, 1});
    const float glossiness = floatOr(fieldOf(numbers, "glossinessFactor"), 1);
    const Value both = fieldOf(numbers, "specularGlossinessTexture");
    readImage(ImageRole::BaseColor, fieldOf(numbers, "diffuseTexture"));
    readImage(ImageRole::Specular, both);
    readImage(ImageRole::Roughness, both, {NumberSource::Alpha, -glossiness, 1});
    material_.roughness = material_.image(ImageRole::Roughness).isThere() ? 1 : 1 - glossiness;
  }

  void readSharedImages() {
    const Value normal = fieldOf(source_, "normalTexture");
    const Value occlusion = fieldOf(source_, "occlusionTexture");
    readImage(ImageRole::Normal, normal);
    readImage(ImageRole::Occlusion, occlusion);
    readImage(ImageRole::Emissive, fieldOf(source_, "emissiveTexture"));
    material_.normalScale = floatOr(fieldOf(normal, "scale"), 1);
    material_.occlusionStrength = floatOr(fieldOf(occlusion, "strength"), 1);
    material_.emissive = numbersOr(fieldOf(source_, "emissiveFactor"), Vector3());
    const Value strength = extensionIn(source_, "KHR_materials_emissive_strength");
    for (float& channel : material_.emissive)
      channel *= floatOr(fieldOf(strength, "emissiveStrength"), 1);
  }

  void readSurface() {
    Surface& surface = material_.surface;
    const std::string mode = textOr(fieldOf(source_, "alphaMode"));
    if (mode == "BLEND") surface.alphaMode = AlphaMode::Blend;
    if (mode == "MASK") {
      surface.alphaMode = AlphaMode::Mask;
      surface.alphaCutoff = std::max(floatOr(fieldOf(source_, "alphaCutoff"), 0.5F), 0.0F);
    }
    const Value bothSides = fieldOf(source_, "doubleSided");
    surface.isTwoSided = bothSides && bothSides.boolean() ? 1 : 0;
    surface.isUnlit = extensionIn(source_, "KHR_materials_unlit") ? 1 : 0;
    material_.indexOfRefraction =
        floatOr(fieldOf(extensionIn(source_, "KHR_materials_ior"), "ior"), 1.5F);
  }

  void noteUnsupported() {
    for (const auto& [extension, key, description] : extraLayers) {
      if (const Value strength = fieldOf(extensionIn(source_, extension), key);
          !isAllZero(strength))
        addUnsupported(material_, strength.keyLocation(), description);
    }
    noteUnknownExtensions(source_);
  }

  // Only a required one may change the picture.
  void noteUnknownExtensions(Value object) {
    for (const Value name : itemsOf(fieldOf(file_.root(), "extensionsRequired"))) {
      const Value own = extensionIn(object, name.text());
      if (own && !isKnownExtension(name.text()))
        addUnsupported(material_, own.keyLocation(),
                       fmt::format("the required extension {}", name.text()));
    }
  }

  GltfFile& file_;
  Value source_;
  ModelMaterial material_;
};

}  // namespace

ModelMaterial readGltfMaterial(GltfFile& file, Value material) {
  return GltfMaterialReader(file, material).read();
}

}  // namespace kiln::pipeline
