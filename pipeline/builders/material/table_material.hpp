#pragma once

#include "pipeline/builders/material/material.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Reads the fields `parameters` and `textures` of a Lua or JSON file. Either may be absent.
Material readTableMaterial(Value root, Value parameters, Value textures,
                           const EffectInterface& effect, Target target, Context& context);

}  // namespace kiln::pipeline
