#pragma once

#include "pipeline/engine/plan/plan.hpp"

namespace kiln::pipeline {

// Gathers the tasks' diagnostics so that one cause gives one message, and every error names the
// assets that it fails.
class FailureReport {
 public:
  // Adds what a task said itself.
  void add(const Task& task, std::vector<Diagnostic> diagnostics);
  // Adds a task that failed only because another source did.
  void addWaiting(const Task& task, const std::string& failedSource);

  // The diagnostics in their order, and then a note for each source that others wait for.
  std::vector<Diagnostic> finish() &&;

 private:
  using Names = std::set<std::string_view>;

  std::vector<Diagnostic> diagnostics_;
  // For errors that do not name their asset, by their rendered text: those in a shared file, and
  // those that have no place but the manifest.
  std::map<std::string, Names> sourcesOfErrors_;
  std::map<std::string, Names> waitingFor_;
};

}  // namespace kiln::pipeline
