// Fits one material of a model to an effect. material_textures.hpp chooses the samplers' textures.
#pragma once

#include "pipeline/builders/material/material.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

extern const Warning materialUnreadWarning;

struct MaterialOfModel {
  static constexpr std::string_view kind = "material of a model";
  std::string effect;
  Words imageSettings;  // The words of the mesh's setting `textures`.
  // The paths of its images are asset paths that were found, and their sets are the mesh's.
  ModelMaterial material;
};

template <typename Wire>
void fields(Wire& wire, MaterialOfModel& it) {
  wire(it.effect, it.imageSettings, it.material);
}

Material fitModelMaterial(const Job& job, const MaterialOfModel& source,
                          const EffectInterface& effect, Context& context);

}  // namespace kiln::pipeline
