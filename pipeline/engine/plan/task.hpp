#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

struct Task;

// The manifest entry or the other task that asked for a task.
struct Asker {
  const Task* task = nullptr;  // This is null for an entry of the manifest.
  // Where it asked. Plan::locationOf fills in a missing path: the manifest's for an entry, and for
  // a task the place where that task was itself asked for.
  Location location;
};

// The key of every job with no target starts with this.
inline constexpr std::string_view sharedKeyPrefix = "shared/";

// A job in its place in a build.
struct Task {
  const AssetType* type;
  const JobKind* kind;
  Job job;
  // The task's key in the build's state. A file's key is its path below the output folder.
  std::string key;
  bool makesFile;
  Asker asker;  // The first to ask for it.
  std::vector<Asker> otherAskers;
  std::size_t index = 0;  // The task's place in Plan::tasks.

  // Returns the path by which a game opens the task's file.
  std::string_view runTimePath() const { return std::string_view(key).substr(key.find('/') + 1); }
  std::vector<Asker> askers() const;
  // Whether it is no asset, and only works for the task that asked for it, as a check or an import
  // does.
  bool isHelper() const { return !makesFile && (!job.kind.empty() || kind->makesParts); }
  // Whether it cannot run until another task lends it arguments; see AssetType::borrowsArguments.
  bool lacksArguments() const;
};

// Gives the job its key, and drops the settings that would change nothing.
Task makeTask(const AssetType& type, Job job);

}  // namespace kiln::pipeline
