#pragma once

// The manifest's `settings.budgets`.

#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {

std::vector<Budget> readBudgets(Value table, AssetTypes types);

// An error for each limit that the build's files pass. A task that has failed does not count.
std::vector<Diagnostic> checkBudgets(std::span<const Budget> budgets, const Plan& plan,
                                     const Scheduler& scheduler);

}  // namespace kiln::pipeline
