#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "pipeline/engine/manifest.hpp"
#include "pipeline/engine/project.hpp"

namespace kiln::pipeline {

// A job in its place in a build.
struct Task {
  const AssetType* type;
  Job job;
  std::string output;  // Below the output folder: "TARGET/data/PATH".
  Location origin;     // Of the first entry or registration that asked for it.
};

// The jobs of one build, each once. It grows in waves, as jobs register others. Waves make the
// order of the tasks, and so the verdict on every conflict, the same whichever job finishes first.
class Plan {
 public:
  // Starts with the manifest's entries. What is wrong with the plan goes to `diagnostics`.
  Plan(const Manifest& manifest, const Project& project, AssetTypes types, SourceTree& tree,
       std::vector<Diagnostic>& diagnostics);

  void add(const Registration& registration);
  // The tasks that can run now; empty when the build is done.
  std::vector<const Task*> takeWave();

  const std::vector<Target>& targets() const { return targets_; }

 private:
  Settings defaultsFor(const AssetType& type, Target target) const;
  void addList(const ManifestList& list, SourceTree& tree);
  void addEntry(const AssetType& type, const ManifestEntry& entry, const std::string& source);
  Task makeTask(const AssetType& type, Job job, Location origin) const;
  void claim(Task task, const Settings* ownSettings);
  void reportConflict(const Task& first, const Task& second);

  const Manifest& manifest_;
  const Project& project_;
  AssetTypes types_;
  std::vector<Diagnostic>& diagnostics_;
  std::vector<Target> targets_;
  std::deque<Task> tasks_;
  std::unordered_map<std::string_view, Task*> byOutput_;
  std::vector<const Task*> ready_;
  std::vector<const Task*> withoutArguments_;  // They wait, since another job may lend them some.
};

}  // namespace kiln::pipeline
