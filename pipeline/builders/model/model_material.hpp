#pragma once

// A material as a model file has it, in the terms of glTF's metallic-roughness model.

#include <array>
#include <optional>
#include <string>

#include "kiln/material.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/hash.hpp"

namespace kiln::pipeline {

enum class ImageRole : std::uint8_t { BaseColor, Normal, MetallicRoughness, Occlusion, Emissive };
inline constexpr std::size_t imageRoleCount = 5;

struct ModelImage {
  // The path is as the model writes it until the image has been found, and then an asset path.
  std::string path;
  // An image inside the model has its number here, and no path.
  std::optional<std::size_t> embedded;
  Sampling sampling;
  Location where;

  Hash contents;  // An embedded image's hash, once the import has kept the image as a part.

  bool isThere() const { return embedded || !path.empty(); }
};

struct ModelMaterial {
  ModelImage& image(ImageRole role) { return images[static_cast<std::size_t>(role)]; }

  std::string name;
  std::array<float, 4> baseColor{1, 1, 1, 1};
  std::array<float, 3> emissive{};
  float metallic = 0;
  float roughness = 1;
  float normalScale = 1;
  float occlusionStrength = 1;
  float alphaCutoff = 0;
  std::array<ModelImage, imageRoleCount> images;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, ModelImage& it) { wire(it.path, it.embedded, it.sampling, it.where, it.contents); }
// clang-format on

template <typename Wire>
void fields(Wire& wire, ModelMaterial& it) {
  wire(it.name, it.baseColor, it.emissive, it.metallic, it.roughness, it.normalScale,
       it.occlusionStrength, it.alphaCutoff);
  for (ModelImage& image : it.images) wire(image);
}

}  // namespace kiln::pipeline
