#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

extern const Setting materialsSetting;
extern const Warning unknownMaterialWarning;

// Reports each name in the job's setting `materials` that is none of these.
void reportUnknownMaterials(std::span<const std::string_view> names, const Job& job,
                            Context& context);

// Has the submeshes' materials built, and gives each submesh the run-time path of its own.
void registerMaterials(SourceMesh& source, const Job& job, Context& context);

// Reports what is wrong with a model's materials. It fails the job only if they are built.
void reportMaterialFaults(std::vector<Diagnostic> faults, const Job& job, Context& context);

}  // namespace kiln::pipeline
