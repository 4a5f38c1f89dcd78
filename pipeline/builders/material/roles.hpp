#pragma once

// The one table by which an effect's names meet the parts of a model's material.

#include <span>

#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

struct TextureRole {
  std::string_view name;
  std::string_view usage;
  std::string_view words;
  ImageRole image;
  // The texture has the roughness in green and the metal in blue, as in glTF.
  bool isMetallicRoughness = false;
  // Unless an effect samples it, its image goes into a channel of another role's texture.
  bool isPartOfAnother = false;
};

struct ParameterRole {
  std::string_view name;
  std::vector<float> (*numbersOf)(const ModelMaterial& material);
  std::string_view words;
};

// A member that says where a texture is sampled, such as baseColorTransform or occlusionUvSet.
struct MappingRole {
  const TextureRole* texture;
  bool isTransform;  // Otherwise it is the number of the set of uvs.
};

// The first is the base colour's.
std::span<const TextureRole> textureRoles();

// Each of these returns the role that a name suggests, or nothing if it suggests none.
const TextureRole* textureRoleOf(std::string_view name);
const ParameterRole* parameterRoleOf(std::string_view name);
std::optional<MappingRole> mappingRoleOf(std::string_view name);

}  // namespace kiln::pipeline
