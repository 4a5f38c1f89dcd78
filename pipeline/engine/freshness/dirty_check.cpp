#include "pipeline/engine/freshness/dirty_check.hpp"

namespace kiln::pipeline {

DirtyReason DirtyCheck::judge(std::string_view key, const Job& job, const std::string& outputPath,
                              Run& run) {
  switch (state_.read(key, run)) {
    case BuildState::Found::Nothing: return {"it had not been built"};
    case BuildState::Found::FromAnotherKiln: return {"Kiln changed"};
    case BuildState::Found::Run: break;
  }
  if (run.job.settings != job.settings) return {"its settings changed"};
  if (run.job != job)
    return {run.job.source != job.source ? "its source changed name" : "its builder changed"};
  try {
    DirtyReason verdict = rule_.check(run.record);
    if (!verdict.reason.empty() || outputPath.empty()) return verdict;
    const auto same = rule_.holds(outputPath, run.output, run.outputStamp, verdict);
    if (same != true) verdict.reason = same ? "its output was altered" : "its output was deleted";
    return verdict;
  } catch (const Failure& failure) {
    return {failure.what()};  // The job will meet the same fault, and can place it.
  }
}

}  // namespace kiln::pipeline
