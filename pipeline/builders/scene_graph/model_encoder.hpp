#pragma once

#include "pipeline/builders/scene_graph/built_model.hpp"

namespace kiln::pipeline {

std::string encodeModel(const BuiltModel& model, Target target);

// Returns the file for Rig::skeleton, which has the same rig hash as the whole model's.
std::string encodeSkeleton(const BuiltModel& model);

}  // namespace kiln::pipeline
