#include "pipeline/builders/model/import/gltf/gltf_material.hpp"

#include "pipeline/base/text/uri.hpp"

namespace kiln::pipeline {
namespace {

// glTF has OpenGL's numbers for these.
Sampling samplingOf(Value sampler) {
  const auto wrap = [&](std::string_view key) {
    const std::size_t mode = wholeNumber(fieldOf(sampler, key));
    return mode == 33071 ? Wrap::Clamp : mode == 33648 ? Wrap::Mirror : Wrap::Repeat;
  };
  return {wrap("wrapS"), wrap("wrapT"),
          wholeNumber(fieldOf(sampler, "magFilter")) == 9728 ? Filter::Nearest : Filter::Linear};
}

ModelImage imageOf(GltfFile& file, Value use) {
  const Value texture = use ? file.item("textures", requiredField(use, "index")) : Value();
  const Value source = fieldOf(texture, "source");
  if (!source) return {};
  const Value sampler = fieldOf(texture, "sampler");
  const Sampling sampling = sampler ? samplingOf(file.item("samplers", sampler)) : Sampling();
  const Value uri = fieldOf(file.item("images", source), "uri");
  if (!uri || isDataUri(uri.text())) return {{}, wholeNumber(source), sampling};
  return {percentDecoded(uri.text()), std::nullopt, sampling, uri.location()};
}

}  // namespace

ModelMaterial readGltfMaterial(GltfFile& file, Value material) {
  const Value surface = fieldOf(material, "pbrMetallicRoughness");
  const Value normal = fieldOf(material, "normalTexture");
  const Value occlusion = fieldOf(material, "occlusionTexture");
  const bool isMasked = textOr(fieldOf(material, "alphaMode")) == "MASK";
  return {
      .name = textOr(fieldOf(material, "name")),
      .baseColor = numbersOr(fieldOf(surface, "baseColorFactor"), Vector4{1, 1, 1, 1}),
      .emissive = numbersOr(fieldOf(material, "emissiveFactor"), Vector3()),
      .metallic = floatOr(fieldOf(surface, "metallicFactor"), 1),
      .roughness = floatOr(fieldOf(surface, "roughnessFactor"), 1),
      .normalScale = floatOr(fieldOf(normal, "scale"), 1),
      .occlusionStrength = floatOr(fieldOf(occlusion, "strength"), 1),
      .alphaCutoff =
          isMasked ? std::clamp(floatOr(fieldOf(material, "alphaCutoff"), 0.5F), 0.0F, 1.0F) : 0,
      .images = {imageOf(file, fieldOf(surface, "baseColorTexture")), imageOf(file, normal),
                 imageOf(file, fieldOf(surface, "metallicRoughnessTexture")),
                 imageOf(file, occlusion), imageOf(file, fieldOf(material, "emissiveTexture"))}};
}

}  // namespace kiln::pipeline
