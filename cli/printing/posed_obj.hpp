#pragma once

#include "cli/command.hpp"
#include "pipeline/builders/inspection.hpp"
#include "preview/posed_model.hpp"

namespace kiln::cli {

// Prints level 0 of each node that is not hidden, with counter-clockwise fronts. It finds the
// meshes from the place of the model's file.
void printPosedObj(const BuiltFile& file, const ModelView& model, const preview::ModelPose& pose);

}  // namespace kiln::cli
