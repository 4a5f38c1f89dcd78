#pragma once

// The one table by which an effect's names meet the parts of a model's material.

#include <span>

#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

struct TextureRole {
  std::string_view name;
  std::string_view usage;
  std::string_view words;
};

struct ParameterRole {
  std::string_view name;
  std::span<const float> (*numbersOf)(const ModelMaterial& material);
  std::string_view words;
};

// In the order of ImageRole.
std::span<const TextureRole> textureRoles();
std::span<const ParameterRole> parameterRoles();

// Null if the name means nothing here.
const TextureRole* textureRoleOf(std::string_view name);
const ParameterRole* parameterRoleOf(std::string_view name);

}  // namespace kiln::pipeline
