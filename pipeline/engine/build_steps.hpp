#pragma once

// The parts of a build that are the same whether its plan is new or warm.

#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {

// Adds faults of the project as a whole, where each error stands for something that was not built.
void addFaults(std::vector<Diagnostic> faults, const Words& warningPolicy, BuildReport& report);

// Fills in the report of a scheduler that has run. Unless it was interrupted, this also removes
// stale files and tells running games.
void finishBuild(LoadedProject& project, Scheduler& scheduler, BuildReport& report);

}  // namespace kiln::pipeline
