#pragma once

#include "pipeline/builders/clip/rig.hpp"
#include "pipeline/builders/scene_graph/built_model.hpp"
#include "pipeline/builders/scene_graph/scene_graph.hpp"

namespace kiln::pipeline {

struct ConvertedGraph {
  BuiltModel model;  // It has no paths of meshes yet, and no clips.
  Rig rig;           // It has no `path` or `space` yet.
};

// `unitsAndAxes` takes the source's space to the built file's, and is applied in every node's own
// space too, as it is to the meshes. `where` is blamed for a matrix that floats cannot hold.
ConvertedGraph convertGraph(const SceneGraph& graph, const Scene& scene,
                            const Transform& unitsAndAxes, const Location& where);

}  // namespace kiln::pipeline
