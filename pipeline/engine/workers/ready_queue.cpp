#include "pipeline/engine/workers/ready_queue.hpp"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {

void ReadyQueue::add(Demand demand) {
  const std::size_t index = count();
  const std::size_t first =
      demand.affinity == 0 ? index
                           : firstWithAffinity_.try_emplace(demand.affinity, index).first->second;
  demands_.push_back(demand);
  ranks_.emplace_back(-demands_[first].chain, first, index);
  putBack(index);
}

void ReadyQueue::putBack(std::size_t index, std::uint64_t neededMemory) {
  if (neededMemory > 0) {
    large_.emplace(ranks_[index], neededMemory);
  } else {
    ready_.insert(ranks_[index]);
    waitingChains_ += demands_[index].chain;
  }
}

Assignment ReadyQueue::take(std::size_t most) {
  Assignment next{.memory = allowance()};
  if (freeThreads_ == 0) return next;
  if (const auto large = large_.begin();
      large != large_.end() &&
      (memoryInUse_ == 0 || memoryInUse_ + large->second <= resources_.memory / 4 * 3)) {
    next.items.push_back({std::get<2>(large->first), false});
    memoryInUse_ += next.memory = large->second;
    large_.erase(large);
  } else {
    // Batches shrink towards the end, so that all the workers finish together.
    most = std::clamp<std::size_t>(ready_.size() / 2 / resources_.threadCount, 1, most);
    for (std::size_t lastGroup = SIZE_MAX; !ready_.empty(); ready_.erase(ready_.begin())) {
      const auto [chain, group, index] = *ready_.begin();
      const bool followsOn = std::exchange(lastGroup, group) == group;
      if (next.items.size() >= most && !followsOn) break;
      next.items.push_back({index, followsOn});
      waitingChains_ -= demands_[index].chain;
    }
  }
  if (next.items.empty()) return next;
  next.threadCount = threadsFor(next.items.front().index);
  freeThreads_ -= next.threadCount;
  return next;
}

// A job that can use threads gets the free ones in proportion to its share of the work that is
// ready. Every job counts for one more than its estimate, since a large new project has none.
unsigned ReadyQueue::threadsFor(std::size_t index) const {
  if (!demands_[index].usesThreads) return 1;
  const auto own = static_cast<double>(demands_[index].chain + 1);
  const double share = own / (own + static_cast<double>(waitingChains_ + std::ssize(ready_)));
  return std::max(1U, static_cast<unsigned>(std::lround(share * freeThreads_)));
}

void ReadyQueue::release(const Assignment& assignment) {
  freeThreads_ += assignment.threadCount;
  if (assignment.memory > allowance()) memoryInUse_ -= assignment.memory;
}

}  // namespace kiln::pipeline
