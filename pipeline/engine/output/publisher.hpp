#pragma once

#include <chrono>

#include "pipeline/engine/loaded_project.hpp"

namespace kiln::pipeline {

// Puts finished jobs' files in place, many to one commit of the state.
class Publisher {
 public:
  // Hears the fault of a task whose file could not be put in place, and null for one that was.
  using Report = std::function<void(const Task&, const Diagnostic*)>;

  Publisher(LoadedProject& project, Report report)
      : project_(project), report_(std::move(report)) {}

  void add(const Task& task, const Run& run, std::string stagedFile);
  // Flushes if anything has waited for long.
  void tick();
  void flush();

  // Returns how many old files were removed, since the last call, to make way for new ones.
  std::size_t takeRemovedCount() { return std::exchange(removedCount_, 0); }

 private:
  void publish(const Task& task, const std::string& stagedFile);

  LoadedProject& project_;
  Report report_;
  std::vector<std::pair<const Task*, std::string>> pending_;
  std::chrono::steady_clock::time_point due_;
  std::size_t removedCount_ = 0;
};

}  // namespace kiln::pipeline
