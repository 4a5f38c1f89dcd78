#pragma once

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

// `names` is the rest of a line that starts with mtllib.
void readMaterialLibraries(const SourceFile& model, std::string_view names, const Location& where,
                           Context& context);

}  // namespace kiln::pipeline
