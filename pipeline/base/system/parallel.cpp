#include "pipeline/base/system/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <vector>

#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {

namespace {
std::atomic<unsigned> allowance = 0;
}

unsigned allowedThreads() { return allowance == 0 ? coreCount() : allowance.load(); }
void allowThreads(unsigned count) { allowance = count; }

void inParallel(std::size_t count, std::size_t runLength, unsigned threadCount,
                const std::function<void(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> faults;  // By the starts of their runs.
  const auto takeRuns = [&] {
    for (std::size_t begin; (begin = next.fetch_add(runLength)) < count;) {
      try {
        work(begin, std::min(begin + runLength, count));
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        faults[begin] = std::current_exception();
      }
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threadCount && thread * runLength < count; ++thread) {
    others.push_back(std::async(std::launch::async, takeRuns));
  }
  takeRuns();
  for (std::future<void>& other : others) other.get();
  if (!faults.empty()) std::rethrow_exception(faults.begin()->second);
}

}  // namespace kiln::pipeline
