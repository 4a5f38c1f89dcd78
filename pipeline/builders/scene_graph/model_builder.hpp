// A model file comes in, and a .kmodel goes out, with a job for each of its meshes. Data meets
// these files in this order:
//
//   ../model/            imports the file as a Scene
//   scene_graph.hpp      gathers the scene's instances into meshes, and leaves out unwanted nodes
//   model_encoder.hpp    writes the file, with decomposition.hpp for the nodes' transforms
//   model_inspector.hpp  reads it back for `kiln inspect`
//
// ../mesh/mesh_of_model.hpp builds each mesh.
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType modelType;

}  // namespace kiln::pipeline
