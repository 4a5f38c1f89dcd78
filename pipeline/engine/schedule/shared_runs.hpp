// Many jobs would give the same bytes as another: a texture for three targets with the same
// encodings, or one image inside two models. The first of such jobs runs, and the others copy its
// file.
#pragma once

#include "pipeline/engine/plan/task.hpp"

namespace kiln::pipeline {

// Tasks with the same key are likely to give the same bytes. Nothing if the task's kind never
// shares.
std::optional<std::string> sharingKeyOf(const Task& task);

// `record` is from a good run of `leader`, which has the same sharing key as `task`. Returns the
// record that `task` would leave, or nothing if its run could go differently.
std::optional<JobRecord> sharedRecordFor(const Task& task, const Task& leader, JobRecord record);

}  // namespace kiln::pipeline
