// An effect's two shaders must agree on their slots, and fit each other. Jobs of their own see to
// both, so that editing a shader does not build its effects again.
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

struct ShaderJobs {
  Job vertex;
  Job fragment;
};

// Registers the check of two stages, and returns them with slots on which they agree. `defines` are
// for the check's messages.
ShaderJobs linked(const Job& effect, const ShaderJobs& shaders, const Words& defines,
                  Context& context);

JobKind slotsKind();
JobKind linkCheckKind();

}  // namespace kiln::pipeline
