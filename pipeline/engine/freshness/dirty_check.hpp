#pragma once

#include "pipeline/engine/freshness/record_check.hpp"
#include "pipeline/engine/state/build_state.hpp"

namespace kiln::pipeline {

// Decides whether a task is up to date: it must have run before as the same job, that run's record
// must hold, and its file must be as the run left it. Several threads may use it at once.
class DirtyCheck {
 public:
  DirtyCheck(const BuildState& state, SourceTree& tree) : state_(state), rule_(tree) {}

  // Reads the last good run into `run`, and judges all of it but its uses of other jobs.
  // `outputPath` is empty for a job that makes no file.
  DirtyReason judge(std::string_view key, const Job& job, const std::string& outputPath, Run& run);
  // Judges one use, once the other job is over.
  bool holds(Use& use, const ReadyOutput& now) { return rule_.holds(use, now); }

 private:
  const BuildState& state_;
  RecordCheck rule_;
};

}  // namespace kiln::pipeline
