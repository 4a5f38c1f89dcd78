#pragma once

#include <cstddef>
#include <functional>

namespace kiln::pipeline {

// Calls work(begin, end) for runs of the numbers below `count`, on up to `threadCount` threads of
// which this is one. Throws what a call threw.
void inParallel(std::size_t count, std::size_t runLength, unsigned threadCount,
                const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace kiln::pipeline
