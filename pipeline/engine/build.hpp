// A project comes in, and its built files go out. A build passes the subfolders in this order:
//
//   manifest/    runs AssetsToBuild.lua, and gives plain lists
//   plan/        turns the lists, and all that jobs ask for, into tasks with one key each
//   freshness/   says which tasks are out of date, by what state/ remembers of their last runs
//   schedule/    starts each task when its inputs are ready
//   cache/       answers a job from a shared cache, if it can
//   workers/     runs the other jobs in worker processes
//   output/      puts their files in place, and removes stale ones
//
// watch/ repeats this whenever a file changes. last_build.hpp reads the result for `kiln why`.
#pragma once

#include "pipeline/engine/project.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

// A job that makes no file counts only when it fails. An entry that is refused counts as failed.
struct BuildReport {
  std::size_t built = 0;
  std::size_t upToDate = 0;
  std::size_t fromCache = 0;
  std::size_t failed = 0;
  std::size_t removed = 0;
  std::vector<Diagnostic> diagnostics;
  std::vector<Target> targets;
  bool interrupted = false;

  // Runs a step that follows the build. If it fails, that counts as one more failure.
  template <typename Step>
  void failOn(Step step) try {
    step();
  } catch (Failure& failure) {
    diagnostics.push_back(std::move(failure.diagnostic));
    ++failed;
  }
};

// Leaves the bytes of a clean build, with the least work that gets there. An asset that fails keeps
// its last good file, and all the others still build.
BuildReport build(const Project& project, const Services& services);

}  // namespace kiln::pipeline
