#include "pipeline/builders/model/model_warnings.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {

const Warning animationWarning{
    "animation",
    "A model in the list meshes has animation clips, which only the list models builds."};
const Warning farFromOriginWarning{
    "far_from_origin", "A model is so far from its origin that floats cannot hold its shape.",
    true};
const Warning leftOutWarning{
    "left_out",
    "Part of a mesh's or a clip's source is not in the built file. A misspelling of a "
    "known key is an error, and so is a surface that Kiln cannot read."};
const Warning materialFeatureWarning{
    "material_feature", "A model's material has a feature that a built material cannot hold.",
    true};
const Warning missingSideFileWarning{"missing_side_file",
                                     "A model names an image or an MTL file that is not there. It "
                                     "is only a warning where the model's materials are not built.",
                                     true};
const Warning nameEncodingWarning{"name_encoding", "The name of a model's material is not UTF-8."};

void addUnsupported(ModelMaterial& material, const Location& where, std::string_view feature) {
  material.faults.push_back(materialFeatureWarning.at(
      where,
      fmt::format("the material '{}' has {}, which a built material cannot hold", material.name,
                  feature),
      "take it out, or replace the material through the setting materials"));
}

}  // namespace kiln::pipeline
