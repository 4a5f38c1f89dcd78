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

// Returns one role for each ImageRole, in that order.
std::span<const TextureRole> textureRoles();
std::span<const ParameterRole> parameterRoles();

// Returns the role that a sampler's name suggests, or null if it suggests none.
const TextureRole* textureRoleOf(std::string_view name);
const ParameterRole* parameterRoleOf(std::string_view name);

}  // namespace kiln::pipeline
