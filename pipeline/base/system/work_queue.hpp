#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kiln::pipeline {

// Does work in the background, on threads that start as they are needed. With no threads it does
// each piece at once.
class WorkQueue {
 public:
  WorkQueue(unsigned mostThreads, std::size_t mostBytes)
      : mostThreads_(mostThreads), mostBytes_(mostBytes) {}
  // Drops what has not begun.
  ~WorkQueue();

  // Waits while the queue holds too many bytes. The work must not throw.
  void add(std::size_t bytes, std::function<void()> work);
  void awaitAll();

 private:
  void serve();

  unsigned mostThreads_;
  std::size_t mostBytes_;
  std::mutex mutex_;
  std::condition_variable hasWork_;
  std::condition_variable hasRoom_;
  std::deque<std::pair<std::size_t, std::function<void()>>> queue_;
  std::size_t bytes_ = 0;  // This count and the next include the work that is running.
  std::size_t count_ = 0;
  bool isEnding_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kiln::pipeline
