#pragma once

#include <set>
#include <unordered_map>

#include "pipeline/engine/schedule/scheduler.hpp"

namespace kiln::pipeline {

// Which tasks a change to a file can affect, by what they last asked. It may name too many, since
// each is then judged as in any build. All its paths are real ones.
class ReadIndex {
 public:
  struct Effect {
    Scheduler::Tasks tasks;
    bool onPlan = false;  // The manifest or one of its globs may come out different.

    bool isNone() const { return tasks.empty() && !onPlan; }
  };

  // Indexes a project that has just been planned and built.
  ReadIndex(const Project& project, LoadedProject& loaded);

  // Adds to what is known of the task.
  void learn(const Task& task);

  // Says what a change to a file may affect. `isThere` is whether the file exists now.
  Effect effectOf(const std::string& path, bool isThere) const;

  // Whether a task or the manifest has asked for this very file, and not only for a glob like it.
  bool isAskedFor(const std::string& path) const;

  // The files that tasks have read, of those that have been learnt since the last call.
  std::vector<std::string> takeReadFiles() { return std::exchange(readFiles_, {}); }
  // Returns the folders of files that jobs asked for, and that a walk of the roots might not reach.
  const std::set<std::string>& otherFolders() const { return otherFolders_; }

 private:
  // A null task stands for the manifest.
  void learn(const Lookup& lookup, const Task* task);
  void learnPath(const std::string& path, const Task* task, bool isOffTheWalk);
  void learnGlob(const std::string& pattern);
  const std::string& realFolder(const std::string& folder);

  LoadedProject& loaded_;
  std::unordered_map<std::string, std::string> realFolders_;
  std::string folder_;
  std::vector<std::string> roots_;
  std::vector<std::string> readFiles_;
  std::set<std::string> otherFolders_;
  // The tasks that asked about each path, which is in lower case.
  std::unordered_map<std::string, std::set<const Task*>> byPath_;
  std::set<std::string> passedFolders_;                         // On the way to those.
  std::map<std::string, std::set<const Task*>> byNamePattern_;  // The last part of a glob.
  std::set<std::string> found_;  // Files that the manifest's globs have seen already.
};

}  // namespace kiln::pipeline
