#pragma once

#include <string>

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// The mesh must have exactly the attributes of the layout.
std::string encodeNativeMesh(const Mesh& mesh, const VertexLayout& layout, Target target);
// Its counts must fit a ClassicCount, too.
std::string encodeClassicMesh(const Mesh& mesh, const VertexLayout& layout);

}  // namespace kiln::pipeline
