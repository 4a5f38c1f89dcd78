#include "pipeline/engine/freshness/use_check.hpp"

namespace kiln::pipeline {

bool UseCheck::holds(Use& use, const ReadyOutput& now) {
  if (use.contents == now.contents) return true;
  if (use.wanted != Wanted::Parts) return false;
  try {
    const std::lock_guard lock(mutex_);
    const auto import =
        imports_.try_emplace({now.contents.low, now.contents.high}, now.path, disk_).first;
    if (!import->second.holds(use.parts)) return false;
  } catch (const Failure&) {
    return false;  // The job will meet the same fault, and can place it.
  }
  use.contents = now.contents;
  return true;
}

}  // namespace kiln::pipeline
