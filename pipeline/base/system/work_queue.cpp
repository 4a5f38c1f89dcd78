#include "pipeline/base/system/work_queue.hpp"

#include <utility>

namespace kiln::pipeline {

WorkQueue::~WorkQueue() {
  {
    const std::lock_guard lock(mutex_);
    isEnding_ = true;
  }
  hasWork_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void WorkQueue::add(std::size_t bytes, std::function<void()> work) {
  if (mostThreads_ == 0) return work();
  std::unique_lock lock(mutex_);
  hasRoom_.wait(lock, [&] { return count_ == 0 || bytes_ + bytes <= mostBytes_; });
  queue_.emplace_back(bytes, std::move(work));
  bytes_ += bytes;
  if (++count_ > threads_.size() && threads_.size() < mostThreads_)
    threads_.emplace_back(&WorkQueue::serve, this);
  hasWork_.notify_one();
}

void WorkQueue::awaitAll() {
  std::unique_lock lock(mutex_);
  hasRoom_.wait(lock, [&] { return count_ == 0; });
}

void WorkQueue::serve() {
  for (std::unique_lock lock(mutex_);;) {
    hasWork_.wait(lock, [&] { return isEnding_ || !queue_.empty(); });
    if (isEnding_) return;
    auto [bytes, work] = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    std::exchange(work, {})();
    lock.lock();
    bytes_ -= bytes;
    --count_;
    hasRoom_.notify_all();
  }
}

}  // namespace kiln::pipeline
