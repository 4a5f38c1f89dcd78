#include "pipeline/base/system/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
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
  const auto takeRuns = [&] {
    for (std::size_t begin; (begin = next.fetch_add(runLength)) < count;) {
      work(begin, std::min(begin + runLength, count));
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threadCount && thread * runLength < count; ++thread) {
    others.push_back(std::async(std::launch::async, takeRuns));
  }
  takeRuns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace kiln::pipeline
