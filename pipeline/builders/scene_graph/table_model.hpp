// A model that is written in Lua or JSON: a tree of nodes that place meshes and other models.
#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/scene_graph/built_model.hpp"

namespace kiln::pipeline {

// It registers the meshes and the models that it places, each of which is built as its own entry
// says, if it has one.
BuiltModel readTableModel(const Job& job, Context& context);

}  // namespace kiln::pipeline
