#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Puts every instance in its place in one mesh, with a submesh for each material in the order of
// its first use. It reports what a mesh cannot hold. `where` is the start of the model's file.
SourceMesh flatten(Scene scene, const Location& where, Context& context);

}  // namespace kiln::pipeline
