#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

using Seconds = std::chrono::duration<double>;

// The time that one job may take. Zero means no limit.
inline constexpr Seconds defaultTimeout{300};

// Fails unless the number can be a timeout.
Seconds timeoutOf(double seconds);
Diagnostic timeoutError(Location where, std::string_view source, Seconds timeout);

// Prints a message and ends the process with status 1 if it lives for longer than the timeout: the
// only way to stop every endless loop. It never fires under a debugger.
class Watchdog {
 public:
  Watchdog(Seconds timeout, std::string message);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool done_ = false;
  std::thread thread_;
};

}  // namespace kiln::pipeline
