#pragma once

#include "pipeline/base/watching/folder_watcher.hpp"
#include "pipeline/engine/freshness/read_index.hpp"

namespace kiln::pipeline {

// Builds one project again and again, with the results that build() would give. It keeps the plan,
// and judges only the tasks that the changes can affect. Where those may alter the plan itself, or
// another build has been at the state, it starts afresh. The caller holds the lock during a build.
class WarmBuild {
 public:
  WarmBuild(const Project& project, const Services& services)
      : project_(project), services_(services) {}

  // `events` has all that mattered since the last call.
  BuildReport build(std::span<const FileEvent> events);
  // Call it after each build, once its result has been shown. It needs no lock.
  void learn();

  bool matters(const FileEvent& event) const;
  // These functions return null if the project could not be loaded.
  ReadIndex* index() { return index_ ? &*index_ : nullptr; }
  const LoadedProject* loaded() const { return loaded_ ? &*loaded_ : nullptr; }

 private:
  // Returns the tasks that the events may affect, or nothing if the plan must be made again.
  std::optional<Scheduler::Tasks> affectedBy(std::span<const FileEvent> events) const;
  // Builds with the plan that it has. Returns false if that plan no longer holds.
  bool buildWarm(Scheduler::Tasks tasks, BuildReport& report);
  void buildAfresh(BuildReport& report);

  const Project& project_;
  const Services& services_;
  std::optional<LoadedProject> loaded_;
  std::optional<Scheduler> scheduler_;
  std::optional<ReadIndex> index_;
  bool isIndexCurrent_ = false;  // An old one still says what matters, but its tasks are gone.
  int warmBuildsLeft_ = 0;
};

}  // namespace kiln::pipeline
