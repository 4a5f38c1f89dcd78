// A model's materials take two kinds of job. One for the whole model reads them from the import and
// finds their images. It registers one more for each material, which has all of that material in
// its payload. So recolouring a material builds that material alone.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/material/material.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// Has the materials with these numbers built for an effect, and returns their run-time paths.
std::vector<std::string> registerModelMaterials(std::span<const ModelMaterial> materials,
                                                std::span<const std::size_t> numbers,
                                                std::string_view effect, const Job& mesh,
                                                Context& context);

JobKind modelMaterialsKind();

struct MaterialOfModel {
  static constexpr std::string_view kind = "material of a model";
  std::string effect;
  ModelMaterial material;  // The paths of its images are asset paths that were found.
};

template <typename Wire>
void fields(Wire& wire, MaterialOfModel& it) {
  wire(it.effect, it.material);
}

Material fitModelMaterial(const Job& job, const MaterialOfModel& source,
                          const EffectInterface& effect, Context& context);

}  // namespace kiln::pipeline
