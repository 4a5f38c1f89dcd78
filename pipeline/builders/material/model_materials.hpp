#pragma once

// A model's material becomes a job that has all of it in its settings. So that job never reads the
// model, and runs again only when the material has changed.

#include "pipeline/builders/material/material.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// Finds their images, registers a job for each, and returns their run-time paths.
std::vector<std::string> registerModelMaterials(std::vector<ModelMaterial> materials,
                                                std::string_view effect, const Job& mesh,
                                                Context& context);

// For such a job.
bool isOfModel(const Job& material);
std::string effectOfModelMaterial(const Job& material);
Material fitModelMaterial(const Job& job, const EffectInterface& effect, Context& context);

}  // namespace kiln::pipeline
