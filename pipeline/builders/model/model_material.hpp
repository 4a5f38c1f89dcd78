#pragma once

// A material as a model file has it, in the terms of glTF's metallic-roughness model. Each number
// multiplies what its image gives, and an image that is not there gives 1.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "kiln/material.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/hash.hpp"

namespace kiln::pipeline {

// The first role that has an image is the material's main one.
enum class ImageRole : std::uint8_t {
  BaseColor,
  Normal,
  Emissive,
  Specular,
  Occlusion,
  Roughness,
  Metallic,
  Opacity  // It multiplies the base colour's alpha.
};
inline constexpr std::size_t imageRoleCount = 8;

// Which image a material means: a file, or one inside the model.
struct ImageName {
  // The path is as the model writes it until the image has been found, and then an asset path.
  std::string path;
  // An image inside the model has its number here, and no path.
  std::optional<std::size_t> embedded;
  Hash contents;  // An embedded image's hash, once the import has kept the image as a part.

  bool isThere() const { return embedded || !path.empty(); }
  bool operator==(const ImageName&) const = default;
};

// How a role that is one number takes it from a texel: as bias + scale * channel.
struct NumberSource {
  // Coverage is the alpha of an image that has one, and the red of any other.
  enum Channel : std::uint8_t { Red, Green, Blue, Alpha, Coverage } channel = Red;
  float scale = 1;
  float bias = 0;

  bool operator==(const NumberSource&) const = default;
};

struct ModelImage {
  ImageName name;
  Location where;
  Sampling sampling;
  UvMapping mapping;  // Its set is a place in Geometry::uvSets.
  NumberSource source;

  bool isThere() const { return name.isThere(); }
};

struct ModelMaterial {
  ModelImage& image(ImageRole role) { return images[static_cast<std::size_t>(role)]; }
  const ModelImage& image(ImageRole role) const { return images[static_cast<std::size_t>(role)]; }

  std::string name;
  std::array<float, 4> baseColor{1, 1, 1, 1};
  std::array<float, 3> emissive{};
  std::array<float, 3> specular{1, 1, 1};
  float metallic = 0;
  float roughness = 1;
  float normalScale = 1;
  float occlusionStrength = 1;
  float indexOfRefraction = 1.5F;
  Surface surface;
  std::array<ModelImage, imageRoleCount> images;
  // What the file asks of this material and Kiln cannot give. It counts only if the material is
  // built.
  std::vector<Diagnostic> faults;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, ImageName& it) { wire(it.path, it.embedded, it.contents); }
template <typename Wire> void fields(Wire& wire, NumberSource& it) { wire(it.channel, it.scale, it.bias); }
template <typename Wire> void fields(Wire& wire, ModelImage& it) { wire(it.name, it.where, it.sampling, it.mapping.set, it.mapping.transform, it.source); }
// clang-format on

template <typename Wire>
void fields(Wire& wire, ModelMaterial& it) {
  wire(it.name, it.baseColor, it.emissive, it.specular, it.metallic, it.roughness, it.normalScale,
       it.occlusionStrength, it.indexOfRefraction, it.surface.alphaMode, it.surface.isTwoSided,
       it.surface.isUnlit, it.surface.alphaCutoff, it.faults);
  for (ModelImage& image : it.images) wire(image);
}

}  // namespace kiln::pipeline
