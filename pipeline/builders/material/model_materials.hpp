// A model's materials take two kinds of job. One for the whole model reads them from the import and
// finds their images. It registers one more for each material, which has all of that material in
// its payload. So recolouring a material builds that material alone.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// Has the materials with these numbers built for an effect, and returns their run-time paths.
std::vector<std::string> registerModelMaterials(std::span<const ModelMaterial> materials,
                                                std::span<const std::size_t> numbers,
                                                std::string_view effect, const Job& mesh,
                                                Context& context);

JobKind modelMaterialsKind();

}  // namespace kiln::pipeline
