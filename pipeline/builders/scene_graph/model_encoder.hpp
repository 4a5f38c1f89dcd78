#pragma once

#include "pipeline/builders/scene_graph/scene_graph.hpp"

namespace kiln::pipeline {

// `unitsAndAxes` takes the source's space to the built file's, and is applied in every node's own
// space too, as it is to the meshes. `where` is blamed for a matrix that floats cannot hold.
std::string encodeModel(const SceneGraph& graph, std::span<const std::string> meshPaths,
                        const Transform& unitsAndAxes, Target target, const Location& where);

}  // namespace kiln::pipeline
