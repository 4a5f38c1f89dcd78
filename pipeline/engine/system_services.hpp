#pragma once

#include "pipeline/base/file_lock.hpp"
#include "pipeline/base/watchdog.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

struct WorkerLimits {
  unsigned count;
  Seconds timeout;
};

// The real disk, state and workers for one output folder, which is locked while this lives.
class SystemServices {
 public:
  SystemServices(const std::string& outputFolder, WorkerLimits limits, BuildObserver& observer);

  operator const Services&() const { return services_; }

 private:
  FileLock lock_;
  std::unique_ptr<Store> store_;
  std::unique_ptr<Runner> runner_;
  Services services_;
};

}  // namespace kiln::pipeline
