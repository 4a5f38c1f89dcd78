#include "pipeline/engine/output/publisher.hpp"

namespace kiln::pipeline {
namespace {

// Workers get no new jobs during a flush, so it must not grow long.
constexpr std::size_t mostPending = 256;
constexpr std::chrono::milliseconds longestWait(30);

}  // namespace

void Publisher::add(const Task& task, const Run& run, std::string stagedFile) {
  try {
    if (task.makesFile) project_.outputs.requireWritable(task.key);
  } catch (const Failure& failure) {
    return report_(task, &failure.diagnostic);
  }
  if (pending_.empty()) due_ = std::chrono::steady_clock::now() + longestWait;
  project_.state.put(task.key, run);
  pending_.emplace_back(&task, std::move(stagedFile));
}

void Publisher::tick() {
  if (pending_.empty()) return;
  if (pending_.size() >= mostPending || std::chrono::steady_clock::now() >= due_) flush();
}

void Publisher::flush() {
  if (pending_.empty()) return;
  project_.state.commit();
  for (const auto& [task, stagedFile] : std::exchange(pending_, {})) {
    try {
      if (task->makesFile) publish(*task, stagedFile);
      if (task->kind->makesParts) project_.outputs.publishParts(stagedFile, task->key);
    } catch (const Failure& failure) {
      report_(*task, &failure.diagnostic);
      continue;
    }
    report_(*task, nullptr);
  }
}

// Stale files go only at the end of a build, but one may stand where a folder is needed now, or the
// other way round.
void Publisher::publish(const Task& task, const std::string& stagedFile) {
  try {
    return project_.outputs.publish(stagedFile, task.key);
  } catch (const Failure&) {
    std::vector<std::string_view> keys = project_.outputs.keysInTheWayOf(task.key);
    std::erase_if(keys, [&](std::string_view key) { return project_.plan->find(key) != nullptr; });
    if (keys.empty()) throw;
    removedCount_ += project_.outputs.remove(std::move(keys), project_.services.observer);
  }
  project_.outputs.publish(stagedFile, task.key);
}

}  // namespace kiln::pipeline
