#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Returns for each vertex the first one that equals it in every bit, which may be itself.
//
// meshopt_generateVertexRemapMulti finds the same vertices. But it waits for memory at each probe
// of its table, which takes a fifth of the time of cooking a large model.
std::vector<std::uint32_t> firstEqualVertices(const Mesh& mesh);

}  // namespace kiln::pipeline
