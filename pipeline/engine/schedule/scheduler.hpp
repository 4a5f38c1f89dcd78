#pragma once

#include "pipeline/engine/build.hpp"
#include "pipeline/engine/freshness/dirty_check.hpp"
#include "pipeline/engine/output/publisher.hpp"
#include "pipeline/engine/output/stale_files.hpp"

namespace kiln::pipeline {

// A task's file.
struct Product {
  Hash hash;
  std::uint64_t size = 0;
  std::uint64_t count = 0;  // How many triangles, say, the file has; see AssetType::counts.
};

// Takes each task of a plan to its file. It judges a new task (freshness/), hands it to the runner
// if it is out of date, publishes its file (output/), and adds to the plan what it registered. A
// task that needs another's result is set aside, and goes on as soon as that task is over.
//
// Jobs finish in no fixed order. That changes no result unless two of them ask for one file in
// different ways. Such a plan is run in lockstep: all that is ready finishes before the plan grows
// again.
class Scheduler final : private Work {
 public:
  using Tasks = std::vector<const Task*>;

  explicit Scheduler(LoadedProject& project);

  // Returns false if the user interrupted it. What had finished by then is kept.
  bool runAll();

  // After a run, prepares another that judges only these tasks, those that failed quickly, and
  // those that need them.
  void reopen(Tasks tasks);
  Tasks reopened() const;
  // After such a run, says whether those tasks asked for the same jobs as before, so that the plan
  // still holds.
  bool planHolds() const;

  // Returns null if the task makes no file or has failed.
  const Product* productOf(const Task& task) const;
  bool hasFailed(const Task& task) const { return progress_[task.index].status == Status::Failed; }
  // Returns the tasks whose files, summaries or parts this task needs.
  Tasks producersOf(const Task& task) const;
  void addTo(BuildReport& report);
  std::vector<FailedTask> failures() const;

 private:
  enum class Status : std::uint8_t { New, Waiting, MustRun, UpToDate, Built, Failed };

  struct Producer {
    ReadyOutput output;  // Filled in once the task is over.
    const Task* task;    // This is null if the plan refused the job.
  };

  // Most tasks of most builds are up to date and have nothing to say, and need none of this.
  struct Details {
    // This is the stored run until the job runs. An empty reason means that the task may yet prove
    // to be up to date.
    Run run;
    // There is one for each use that the job has asked for so far.
    std::vector<Producer> producers;
    std::size_t collectedCount = 0;  // How many of `producers` have had their outputs collected.
    std::int64_t estimate = 0;       // The microseconds that its job is likely to take.
    std::optional<SharedRun> sharedRun;
    bool isLeader = false;         // Other tasks may copy its run; see shared_runs.hpp.
    bool hasFailedImport = false;  // The import's error is then the task's own.
    // If it failed only because another task did, the source whose error the user is shown.
    std::string failedSource;
    std::string storedReason;
    bool learntStamps = false;
  };

  struct Progress {
    Status status = Status::New;
    bool isFromCache = false;
    std::uint32_t turn = 0;  // Stopped tasks are followed up in this order.
    // The longest chain that waits for the task, in estimated microseconds.
    std::int64_t chainBehind = 0;
    Product product;
    Tasks waiters;
    std::unique_ptr<Details> details;
  };

  std::string asksOf(const Task& task) const;
  void runUntilDone();
  void startOverInLockstep();
  // Moves every task on as far as it can go without a job being run.
  void moveOn();
  void followUp(const Task& task);
  // Returns whether any task had registrations waiting.
  bool registerDeferred();
  void registerJobsOf(const Task& task);
  void judge(const Task& task, bool measuresSource, Run& scratch);
  void advance(const Task& task);
  bool collectAll(const Task& task);
  void start(const Task& task);
  // Looks for another task's run to copy. Returns true if the task may start now, with or without
  // one.
  bool tryToShare(const Task& task);
  void waitFor(const Task& blocker, const Task& task);
  std::int64_t chainOf(const Task& task) const;
  void await(const Task& task, std::span<const Use> uses);
  // Returns false if the producer has failed, and the task that asked cannot go on without it.
  bool collect(Producer& producer);
  void failForWantOf(const Task& task, const Producer& producer);
  void failWith(const Task& task, Diagnostic error);
  void markFailed(const Task& task);
  void failCycles();
  Progress& progressOf(const Task& task);
  bool isOver(const Task* task) {
    return task == nullptr || progressOf(*task).status >= Status::UpToDate;
  }

  std::size_t supply(bool isStarved) override;
  Demand demandOf(std::size_t index) const override;
  Request request(std::size_t index) const override;
  void finish(std::size_t index, Response response) override;
  void tick(std::size_t running) override;
  void published(const Task& task, const Diagnostic* fault);

  LoadedProject& project_;
  Plan& plan_;
  const Words& warningPolicy_;
  DirtyCheck dirtyCheck_;
  Publisher publisher_;
  std::deque<Progress> progress_;  // Each task's progress is at the task's index.
  // The reopened tasks, each with what it had asked for before.
  std::vector<std::pair<const Task*, std::string>> reopened_;
  Tasks due_;  // Reopened, or done with waiting.
  // These tasks' jobs have ended or need not run, and what they asked for is not yet in the plan.
  Tasks stopped_;
  Tasks deferred_;  // In lockstep, these are over and their registrations wait.
  Tasks started_;   // The tasks that the runner was given, by their numbers in the Work.
  // The tasks whose runs others may copy, by their sharing keys.
  std::unordered_map<std::string, Tasks> leaders_;
  // The summaries that have been read from the state so far.
  std::unordered_map<const Task*, Summary> summaries_;
  std::uint32_t turnCount_ = 0;
  bool isInLockstep_;
  bool hasCycle_ = false;
  std::size_t finishedCount_ = 0;
};

}  // namespace kiln::pipeline
