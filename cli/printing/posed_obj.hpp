#pragma once

#include "cli/command.hpp"
#include "kiln/model.hpp"
#include "pipeline/builders/inspection.hpp"

namespace kiln::cli {

// Prints level 0 of each mesh that is not hidden, as an object of an OBJ file in the model's space.
// It reads the meshes from the folder data that `file` is below.
void printPosedObj(const BuiltFile& file, const ModelView& model,
                   std::span<const Matrix> nodeMatrices);

}  // namespace kiln::cli
