#pragma once

#include "kiln/mesh.hpp"
#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const Setting effectsSetting;
extern const Warning variantUnfitWarning;

// A job of its own holds a mesh against its effects, so that editing those does not cook it again.
void registerEffectCheck(const Job& mesh, const VertexLayout& layout, std::size_t jointCount,
                         Context& context);

JobKind effectCheckKind();

}  // namespace kiln::pipeline
