#pragma once

#include "pipeline/engine/loaded_project.hpp"

namespace kiln::pipeline {

struct FailedTask {
  const Task* task;
  bool sourceIsGone;
};

// Removes Kiln's files of the planned targets that nothing claims any more, and returns how many.
// A task that failed keeps its last good file and all that this refers to, unless its source is
// gone.
// While the manifest has errors unclaimed files stay too, since a refused entry may be their owner.
std::size_t removeStaleFiles(LoadedProject& project, std::span<const FailedTask> failures);

// Without its state Kiln cannot tell its own old files from the user's. So it keeps them, and says
// so once.
std::vector<Diagnostic> warnOfStrayFiles(LoadedProject& project, bool hasFailures);

Diagnostic describeStrayFiles(const std::vector<std::string>& paths);

}  // namespace kiln::pipeline
