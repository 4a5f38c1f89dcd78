#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Leaves the mesh with exactly the attributes of the layout that it returns.
VertexLayout chooseLayout(SourceMesh& source, const Job& job, Context& context);

}  // namespace kiln::pipeline
