#pragma once

#include <string>

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// The mesh must have exactly the attributes of the layout.
std::string encodeNativeMesh(const Mesh& mesh, const VertexLayout& layout, Target target);
// The caller must also have checked that the mesh's counts fit a ClassicCount.
std::string encodeClassicMesh(const Mesh& mesh, const VertexLayout& layout);

}  // namespace kiln::pipeline
