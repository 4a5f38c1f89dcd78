#pragma once

#include "pipeline/builders/scene_graph/built_model.hpp"

namespace kiln::pipeline {

// Reads a built model back, so that a Lua model can place a copy. The clips are left out.
BuiltModel decodeModel(const ModelView& view);

}  // namespace kiln::pipeline
