#pragma once

#include <map>
#include <set>

#include "pipeline/engine/workers/runner.hpp"

namespace kiln::pipeline {

// What all the workers may use together.
struct Resources {
  unsigned threadCount;
  std::uint64_t memory;
};

// The jobs that one worker is given at a time, and what they may use.
struct Assignment {
  struct Item {
    std::size_t index;  // The job's number in the Work.
    bool followsOn;     // The job has the affinity of the item before it.
  };

  std::vector<Item> items;
  unsigned threadCount = 1;
  std::uint64_t memory = 0;
};

// Decides which jobs start next: the longest chain first, within the threads and the memory.
//
// Most jobs are small, and every job may use a small allowance of memory without asking. One that
// needs more stops early and comes back through putBack. Such large jobs share three quarters of
// the budget, and one that needs more than that runs when no other large job does.
class ReadyQueue {
 public:
  explicit ReadyQueue(Resources resources)
      : resources_(resources), freeThreads_(resources.threadCount) {}

  // Adds the job whose index is count().
  void add(Demand demand);
  std::size_t count() const { return demands_.size(); }
  // Whether a thread is free that no job is waiting for.
  bool isStarved() const { return ready_.size() < freeThreads_; }

  // Returns up to `most` jobs, or more if they have one affinity. Returns none if nothing can start
  // now.
  Assignment take(std::size_t most);
  // Call it when all of an assignment's jobs have finished or been put back.
  void release(const Assignment& assignment);
  void putBack(std::size_t index, std::uint64_t neededMemory = 0);

 private:
  // Sorts by chain, longest first, then by the index of the first job with the affinity, then by
  // index.
  using Rank = std::tuple<std::int64_t, std::size_t, std::size_t>;

  std::uint64_t allowance() const { return resources_.memory / 4 / resources_.threadCount; }
  unsigned threadsFor(std::size_t index) const;

  Resources resources_;
  unsigned freeThreads_;
  std::uint64_t memoryInUse_ = 0;  // The sum of what the running large jobs have reserved.
  std::vector<Demand> demands_;    // This and ranks_ go by the jobs' indices.
  std::vector<Rank> ranks_;
  std::map<std::uint64_t, std::size_t> firstWithAffinity_;
  std::set<Rank> ready_;
  // The large jobs that wait, with the memory that each needs.
  std::map<Rank, std::uint64_t> large_;
  std::int64_t waitingChains_ = 0;  // Their sum, over ready_.
};

}  // namespace kiln::pipeline
