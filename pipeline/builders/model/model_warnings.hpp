#pragma once

#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

extern const Warning animationWarning;
extern const Warning farFromOriginWarning;
extern const Warning leftOutWarning;
extern const Warning materialFeatureWarning;
extern const Warning missingSideFileWarning;
extern const Warning nameEncodingWarning;

// Notes that the material has a feature, such as "a clear coat", that a built one cannot have.
void addUnsupported(ModelMaterial& material, const Location& where, std::string_view feature);

}  // namespace kiln::pipeline
