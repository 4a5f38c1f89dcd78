#include "pipeline/base/system/watchdog.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {

Seconds timeoutOf(double seconds) {
  constexpr double longest = 1e9;
  if (!(seconds >= 0 && seconds <= longest)) {
    fail({}, fmt::format("--timeout cannot be {}", seconds), "give seconds, or 0 for no limit");
  }
  return Seconds(seconds);
}

Diagnostic timeoutError(Location where, std::string_view source, Seconds timeout) {
  return errorAt(std::move(where),
                 fmt::format("'{}' timed out after {:g} s", source, timeout.count()),
                 "look for an endless loop, or allow more time with --timeout");
}

Watchdog::Watchdog(Seconds timeout, std::string message) {
  if (timeout == Seconds::zero()) return;
  thread_ = std::thread([this, timeout, message = std::move(message)] {
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, timeout, [this] { return done_; }) || isBeingDebugged()) return;
    print(stderr, message);
    std::_Exit(1);
  });
}

Watchdog::~Watchdog() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    done_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

}  // namespace kiln::pipeline
