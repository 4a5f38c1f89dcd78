#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Puts every instance in its place in one mesh, with a submesh for each material in the order of
// its first use. It takes the geometries out of the model, and leaves it a material for each
// submesh.
Mesh flatten(Scene& scene, const Location& where);

}  // namespace kiln::pipeline
