#pragma once

#include <map>

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

using MaterialLibrary = std::map<std::string, ModelMaterial>;

// `names` is the rest of a line that starts with mtllib. Returns whether it found them all.
bool readMaterialLibraries(const SourceFile& model, std::string_view names, const Location& where,
                           MaterialLibrary& library, Context& context);

}  // namespace kiln::pipeline
