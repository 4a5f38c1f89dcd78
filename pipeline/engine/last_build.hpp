#pragma once

#include "pipeline/engine/loaded_project.hpp"

namespace kiln::pipeline {

// A project's tasks as its last builds left them, for the commands that explain. It runs no
// builder, so it knows of a registered job only once the job that registers it has been built.
class LastBuild {
 public:
  // Fails if the manifest does.
  LastBuild(const Project& project, const Services& services);

  const LoadedProject& project() const { return project_; }
  OutputFolder& outputs() { return project_.outputs; }
  const Plan& plan() const { return *project_.plan; }

  // Whether it failed or not; nothing if it has never run.
  std::optional<Run> lastRunOf(const Task& task) const;
  // Returns the last run as a user thinks of it, with what its imports read and its helpers
  // registered.
  std::optional<Run> wholeRunOf(const Task& task) const;
  const Task* taskOf(const Registration& registration) const;
  bool hasFailed(const Task& task) const;
  // What a job that asked for this file or summary would get.
  ReadyOutput outputFor(const Use& use) const;

  // The tasks that have this source or this output, which may be given as an asset
  // path, a run-time path or a path on the disk. Fails if there are none.
  std::vector<const Task*> find(const std::string& asset);

 private:
  LoadedProject project_;
};

}  // namespace kiln::pipeline
