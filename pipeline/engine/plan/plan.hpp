#pragma once

#include <deque>
#include <memory_resource>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/manifest.hpp"
#include "pipeline/engine/plan/task.hpp"
#include "pipeline/engine/project.hpp"

namespace kiln::pipeline {

// The jobs of one build, each once. It starts with the manifest's entries (plan_entries.cpp), grows
// as jobs ask for others (plan.cpp), and refuses a job whose file another has claimed
// (plan_conflicts.cpp).
class Plan {
 public:
  // Starts with the manifest's entries.
  Plan(const Manifest& manifest, const Project& project, SourceTree& tree);

  // Null, with a diagnostic, if another job has claimed the output.
  const Task* add(const Registration& registration, const Task& asker);
  // A job that wants only a summary can go on if the plan refuses the producer, so that adds no
  // diagnostic.
  const Task* add(const Use& use, const Task& asker);
  // Call it before a task runs again in this plan, since the task will repeat what it asked for.
  void forgetAsksOf(const Task& task) { asks_.erase(task.index); }
  // The key that it would get; nothing if its type has gone.
  std::optional<std::string> keyOf(const Registration& registration) const;

  // The tasks that have been added since the last call.
  std::vector<const Task*> takeNew() { return std::exchange(ready_, {}); }
  // The tasks that were held back, since another job might have lent them arguments.
  std::vector<const Task*> takeHeld();

  // Jobs finish in no fixed order, and so tasks are added in none. This gives them one, with the
  // manifest's entries first and the rest breadth first, and picks each task's first asker by it.
  void settleOrder();
  const std::vector<const Task*>& inOrder() const { return order_; }
  // Whether two jobs have asked for one file in different ways, so that it mattered which came
  // first.
  bool dependsOnOrder() const { return dependsOnOrder_; }

  // Returns the tasks in the order in which they were added.
  const std::deque<Task>& tasks() const { return tasks_; }
  const Task* find(std::string_view key) const;
  Location locationOf(const Asker& asker) const;
  // A task's diagnostics as the user gets them: under the warning policy, and each with a place.
  std::vector<Diagnostic> toShow(std::vector<Diagnostic> raised, const Task& task) const;
  const std::vector<Target>& targets() const { return targets_; }
  AssetTypes types() const { return types_; }

  bool isShard() const { return project_.shard.has_value(); }
  // Whether the job that would have given it arguments may be in another shard.
  bool mayLackItsLender(const Task& task) const;

  // What is wrong with the plan itself.
  std::vector<Diagnostic> diagnostics;

 private:
  void requireKnownSettings() const;
  Settings defaultsFor(const AssetType& type, Target target) const;
  void addList(const ManifestList& list, SourceTree& tree);
  void addOnly(const Job& only, SourceTree& tree);
  void keepShare(Shard shard);
  void addEntry(const AssetType& type, const ManifestEntry& entry, const std::string& source);
  Task taskOf(const AssetType& type, const Registration& registration) const;
  Task* claim(Task task, const Settings* ownSettings);
  void reportConflict(const Task& first, const Task& second);
  // False, with a diagnostic, if Windows or macOS could not hold the task's file beside the others.
  bool checkPortable(const Task& task);

  const Manifest& manifest_;
  const Project& project_;
  TypeTable types_;
  std::vector<Target> targets_;
  std::deque<Task> tasks_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, Task*> byKey_{&memory_};
  // The keys of files that are not ASCII, by nameKeyOf. Any other key is its own nameKeyOf.
  std::map<std::string, std::string, std::less<>> unicodeKeys_;
  std::vector<const Task*> ready_;
  std::vector<const Task*> order_;
  // The tasks that each task asked for, and where, by the asker's index.
  std::unordered_map<std::size_t, std::vector<std::pair<Task*, Location>>> asks_;
  bool dependsOnOrder_ = false;
  std::size_t listedCount_ = 0;
  // The next two hold tasks' indices.
  std::set<std::size_t> withoutArguments_;
  std::set<std::size_t> ofOtherShards_;  // They run here only if a task needs them.
};

}  // namespace kiln::pipeline
