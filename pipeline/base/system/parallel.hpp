#pragma once

#include <cstddef>
#include <functional>

namespace kiln::pipeline {

// How many threads this process may keep busy; at first one for each core. A worker is told for
// each job, so that all workers together stay within -j.
unsigned allowedThreads();
void allowThreads(unsigned count);

// Calls work(begin, end) for runs of the numbers below `count`, on up to `threadCount` threads of
// which this is one. If calls throw, it throws what the earliest run threw.
void inParallel(std::size_t count, std::size_t runLength, unsigned threadCount,
                const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace kiln::pipeline
