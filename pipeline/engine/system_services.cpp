#include "pipeline/engine/system_services.hpp"

#include <algorithm>

#include "pipeline/engine/identity.hpp"
#include "pipeline/engine/output_folder.hpp"
#include "pipeline/engine/workers.hpp"

namespace kiln::pipeline {
namespace {

// More than this only wait for each other in the file system.
constexpr unsigned mostCheckingThreads = 8;

}  // namespace

SystemServices::SystemServices(const std::string& outputFolder, WorkerLimits limits,
                               BuildObserver& observer)
    : lockPath_(privatePath(outputFolder, "lock")),
      store_(openSqliteStore(privatePath(outputFolder, "state.db"))),
      runner_(makeWorkerPool(limits.count, limits.timeout)),
      services_{systemDisk(), *store_,      *runner_,
                observer,     kilnIdentity, std::min(limits.count, mostCheckingThreads)} {
  lock();
}

void SystemServices::lock() {
  if (!lock_) lock_.emplace(lockPath_, [&] { services_.observer.waitingForAnotherBuild(); });
}

void SystemServices::unlock() {
  store_->close();
  lock_.reset();
}

}  // namespace kiln::pipeline
