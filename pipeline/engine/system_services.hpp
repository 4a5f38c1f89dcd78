#pragma once

#include "pipeline/base/files/file_lock.hpp"
#include "pipeline/base/system/watchdog.hpp"
#include "pipeline/engine/cache/cache.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

struct RunnerOptions {
  unsigned workerCount;
  Seconds timeout;
  std::vector<std::string> caches;  // Folders and URLs, each in front of the next.
  bool lastCacheIsReadOnly = false;
  // The budget for all jobs together, or 0 for three quarters of what this process may have.
  std::uint64_t memory = 0;
};

// The real disk, state and workers for one output folder, which is locked from the start.
class SystemServices {
 public:
  SystemServices(const std::string& outputFolder, const RunnerOptions& options,
                 BuildObserver& observer);

  operator const Services&() const { return services_; }

  // Lets other builds run. Nothing may use the output folder until it is locked again.
  void unlock();
  void lock();

 private:
  std::string outputFolder_;
  std::optional<FileLock> lock_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Runner> workers_;
  Cache cache_;
  std::unique_ptr<Runner> cachingRunner_;  // This is null if there is no cache.
  Services services_;
};

}  // namespace kiln::pipeline
