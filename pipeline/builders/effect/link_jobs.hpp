#pragma once

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

struct ShaderJobs {
  Job vertex;
  Job fragment;
};

// Registers the check of two stages, and returns them with slots on which they agree. Jobs of their
// own do both, so that editing a shader does not build its effects again.
ShaderJobs linked(const Job& effect, const ShaderJobs& shaders, Context& context);

bool isLinkJob(const Job& job);
void runLinkJob(const Job& job, Context& context);

}  // namespace kiln::pipeline
