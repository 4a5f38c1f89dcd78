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
  std::uint64_t count = 0;  // Of the things that its type counts.
};

// Takes each task of a plan from its verdict to its file. A round judges a wave of tasks, runs
// those that are out of date, and adds to the plan what they register. A task that needs another's
// output or summary waits for a later round.
class Scheduler final : private Work {
 public:
  using Tasks = std::vector<const Task*>;

  explicit Scheduler(LoadedProject& project);

  // False if it was interrupted. What had finished by then is kept.
  bool runAll();

  // After a run, prepares another that judges only these tasks, those that failed quickly, and
  // those that need them.
  void reopen(Tasks tasks);
  Tasks reopened() const;
  // After that one: whether they asked for the same jobs as before, so that the plan still holds.
  bool planHolds() const;

  // Null if the task makes no file or has failed.
  const Product* productOf(const Task& task) const;
  bool hasFailed(const Task& task) const { return progress_[task.index].status == Status::Failed; }
  // Those whose outputs or summaries it needs.
  Tasks producersOf(const Task& task) const;
  void addTo(BuildReport& report);
  std::vector<FailedTask> failures() const;

 private:
  enum class Status : std::uint8_t { New, Waiting, MustRun, UpToDate, Built, Failed };

  struct Producer {
    ReadyOutput output;  // Filled in once the task is over.
    const Task* task;    // Null if the plan refused it.
  };

  // Most tasks of most builds are up to date and have nothing to say, and need none of this.
  struct Details {
    Run run;  // The stored one until it has run. Its reason is empty while it may be up to date.
    std::vector<Producer> producers;  // Of all that it has asked for so far.
    std::size_t collectedCount = 0;   // Of those.
    // If it failed only because another task did, the source whose error the user is shown.
    std::string failedSource;
    std::string storedReason;
    bool learntStamps = false;
  };

  struct Progress {
    Status status = Status::New;
    bool isFromCache = false;
    Product product;
    std::unique_ptr<Details> details;
  };

  std::string asksOf(const Task& task) const;
  Tasks nextRound();
  void runRound(const Tasks& round);
  void judge(const Task& task, Run& scratch);
  void advance(const Task& task);
  bool collectAll(const Task& task);
  void await(const Task& task, std::span<const Use> uses);
  // A producer that is not over; null if there is none.
  const Task* blockerOf(const Task& task);
  // Nothing if the task that asked cannot go on without it.
  std::optional<Hash> collect(Producer& producer);
  void failForWantOf(const Task& task, const Producer& producer);
  void failWith(const Task& task, Diagnostic error);
  void markFailed(const Task& task);
  void failCycles();
  Progress& progressOf(const Task& task);
  bool isOver(const Task* task) {
    return task == nullptr || progressOf(*task).status >= Status::UpToDate;
  }

  std::size_t size() const override { return running_.size(); }
  Request request(std::size_t index) const override;
  void finish(std::size_t index, Response response) override;
  void tick(std::size_t running) override;
  void published(const Task& task, const Diagnostic* fault);

  LoadedProject& project_;
  Plan& plan_;
  const Words& warningPolicy_;
  DirtyCheck dirtyCheck_;
  Publisher publisher_;
  std::deque<Progress> progress_;                              // By the tasks' indices.
  std::vector<std::pair<const Task*, std::string>> reopened_;  // With what they had asked for.
  Tasks due_;                                                  // Reopened, and not yet judged.
  Tasks waiting_;
  Tasks running_;
  std::size_t startedCount_ = 0;
  std::size_t finishedCount_ = 0;
};

}  // namespace kiln::pipeline
