#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Applies the settings that change what a mesh is: its winding, axes, scale, colours, uvs, normals
// and tangents.
void shape(SourceMesh& source, const Settings& settings, Context& context);

}  // namespace kiln::pipeline
