#pragma once

#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {

// Tells running games what the files of each planned target hold now; see kiln/hot_reload.hpp.
// Files that must fit together keep their old entries, marked as held, while one of them has
// failed.
void postNotices(LoadedProject& project, const Scheduler& scheduler);

}  // namespace kiln::pipeline
