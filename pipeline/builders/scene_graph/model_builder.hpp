// A model file or a Lua table comes in, and a .kmodel goes out, with a job for each of its meshes
// and clips. Data meets these files in this order:
//
//   ../model/             imports a model file as a Scene
//   scene_graph.hpp       gathers the scene's instances into meshes, and leaves out unwanted nodes
//   graph_conversion.hpp  makes a BuiltModel (built_model.hpp) of that, in metres with y up
//   table_model.hpp       in place of those three, makes one from Lua
//   model_encoder.hpp     writes the file
//   model_inspector.hpp   reads it back for `kiln inspect`
//
// ../mesh/mesh_of_model.hpp builds each mesh, and clip_builder.hpp each clip.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/clip/rig.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

extern const AssetType modelType;

// Returns the rig that the list `models` would give a scene with these settings.
Rig rigOfScene(Scene scene, const Job& job, Context& context);

}  // namespace kiln::pipeline
