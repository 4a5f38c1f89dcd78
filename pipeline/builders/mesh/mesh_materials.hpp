#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

extern const Setting materialsSetting;
extern const Warning unknownMaterialWarning;

// Has the submeshes' materials built, and gives each submesh the run-time path of its own.
void registerMaterials(SourceMesh& source, const Job& job, Context& context);

}  // namespace kiln::pipeline
