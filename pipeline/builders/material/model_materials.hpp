// A model's materials take two kinds of job. One for the whole model reads them from the import and
// finds their images. It registers one more for each material, which has all of that material in
// its payload. So recolouring a material builds that material alone.
#pragma once

#include <map>
#include <set>

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/model/mesh.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

// Returns a part for a file's name that is made from `name` and is not in `taken`, and adds it.
// `number` tells it from another of the same name.
std::string uniqueTag(std::string_view name, std::string_view ifNameless, std::size_t number,
                      std::set<std::string>& taken);

// Has the materials with these numbers built for an effect, and returns their run-time paths. If
// `shared` is empty, each material gets a tag from its name.
std::vector<std::string> registerModelMaterials(std::span<const ModelMaterial> materials,
                                                std::span<const std::size_t> numbers,
                                                std::span<const SharedMaterial> shared,
                                                std::string_view effect, const Job& mesh,
                                                Context& context);

JobKind modelMaterialsKind();

}  // namespace kiln::pipeline
