#include "pipeline/builders/model/import/fbx/fbx_material.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/fbx/fbx_shading.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// Returns the path that a texture or a video has, from the model's folder if the file says that.
std::string_view imagePathOf(const FbxObject& object) {
  for (const char* name : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view path = (*object.record)[name].value().text; !path.empty())
      return path;
  }
  return {};
}

bool hasContent(const FbxObject& video) {
  return std::ranges::any_of((*video.record)["Content"].values,
                             [](const FbxValue& it) { return !it.text.empty(); });
}

// Blender writes the reciprocal of its scale, and its angle reversed and in radians.
UvTransform uvTransformIn(const FbxProperties& texture, bool isFromBlender) {
  Vector3 scale = vectorOf(texture.vector("Scaling", Point(1)));
  for (float& factor : scale)
    factor = isFromBlender && std::abs(factor) > 1e-30F ? 1 / factor : factor;
  const Vector3 offset = vectorOf(texture.vector("Translation", Point(0)));
  const double angle = texture.vector("Rotation", Point(0)).z;
  return uvTransformWithVUp({scale[0], scale[1]},
                            static_cast<float>(isFromBlender ? -angle : glm::radians(angle)),
                            {offset[0], offset[1]});
}

}  // namespace

FbxMaterials::FbxMaterials(const FbxDocument& document, Scene& scene)
    : document_(document), scene_(scene) {
  for (const FbxObject& video : document.objects()) {
    if (video.type == "Video" && hasContent(video))
      contentsByPath_.emplace(imagePathOf(video), &(*video.record)["Content"]);
  }
}

ImageName FbxMaterials::nameOfImage(const FbxObject& texture) {
  std::string_view path = imagePathOf(texture);
  const FbxRecord* content = nullptr;
  for (const FbxObject* video : texture.sourcesOf("Video")) {
    if (hasContent(*video)) content = &(*video->record)["Content"];
    if (path.empty() || contentsByPath_.contains(imagePathOf(*video))) path = imagePathOf(*video);
  }
  if (content == nullptr && !path.empty() && contentsByPath_.contains(path))
    content = contentsByPath_.at(path);
  if (content == nullptr) return {std::string(path)};
  const auto [number, isNew] = imageNumbers_.try_emplace(content, imageNumbers_.size());
  if (isNew) scene_.images[number->second] = {document_.bytesOf(*content)};
  return {{}, number->second};
}

// A layered texture, or the Normal Bump node of 3ds Max, has the images as textures of its own.
void FbxMaterials::readTexture(const FbxObject& texture, ImageRole role, KnownMaterial& result) {
  const FbxObject* inner = &texture;
  for (int depth = 0; depth < maxFbxDepth && imagePathOf(*inner).empty(); ++depth) {
    const std::vector layers = inner->sourcesOf("Texture");
    if (layers.size() > 1)
      addUnsupported(result.material, document_.start(), "a texture of several layers");
    if (layers.empty()) break;
    inner = layers[0];
  }
  ModelImage& image = result.material.image(role);
  image.name = nameOfImage(*inner);
  if (!image.isThere())
    return addUnsupported(result.material, document_.start(),
                          fmt::format("the texture '{}' with no image", texture.name));
  const FbxProperties& properties = inner->properties;
  const auto wrap = [&](const char* name) {
    return properties.number(name, 0) == 1 ? Wrap::Clamp : Wrap::Repeat;
  };
  image.where = document_.start();
  image.sampling = {wrap("WrapModeU"), wrap("WrapModeV")};
  image.mapping.transform = uvTransformIn(properties, document_.isFromBlender());
  if (properties.number("UVSwap", 0) != 0 || properties.number("CurrentMappingType", 0) != 0)
    addUnsupported(result.material, document_.start(),
                   "a texture that is projected, or has u and v swapped");
  result.uvSetNames[static_cast<std::size_t>(role)] = properties.text("UVSet");
}

FbxMaterials::KnownMaterial FbxMaterials::read(const FbxObject& source) {
  FbxTextures textures{};
  KnownMaterial result{readFbxShading(document_, source, textures)};
  for (std::size_t role = 0; role < imageRoleCount; ++role) {
    if (textures[role] != nullptr)
      readTexture(*textures[role], static_cast<ImageRole>(role), result);
  }
  // Stingray tiles all of a material's textures at once.
  if (source.properties.has("Maya|uv_scale")) {
    const auto pairOf = [&](const char* name) {
      const FbxRecord& property = source.properties.find(name);
      const Vector3 numbers =
          finiteOrZero(std::array{property.value(4).number, property.value(5).number, 0.0});
      return Vector2{numbers[0], numbers[1]};
    };
    for (ModelImage& image : result.material.images)
      image.mapping.transform =
          uvTransformWithVUp(pairOf("Maya|uv_scale"), 0, pairOf("Maya|uv_offset"));
  }
  blendIfSeeThrough(result.material);
  return result;
}

std::size_t FbxMaterials::placeOf(const FbxObject* material,
                                  std::span<const std::string_view> uvSetNames) {
  const auto [known, isNew] = known_.try_emplace(material);
  KnownMaterial& found = known->second;
  if (isNew && material != nullptr) found = read(*material);
  std::array<std::uint32_t, imageRoleCount> sets{};
  for (std::size_t role = 0; role < imageRoleCount; ++role) {
    const auto named = std::ranges::find(uvSetNames, found.uvSetNames[role]);
    if (named != uvSetNames.end() && !named->empty())
      sets[role] = static_cast<std::uint32_t>(named - uvSetNames.begin());
  }
  const auto [place, isNewOrder] = found.places.try_emplace(sets, scene_.materials.size());
  if (!isNewOrder) return place->second;
  ModelMaterial& added = scene_.materials.emplace_back(found.material);
  for (std::size_t role = 0; role < imageRoleCount; ++role)
    added.images[role].mapping.set = sets[role];
  return place->second;
}

}  // namespace kiln::pipeline
