#include "pipeline/engine/system_services.hpp"

#include <algorithm>

#include "pipeline/base/system/http.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/cache/caching_runner.hpp"
#include "pipeline/engine/identity.hpp"
#include "pipeline/engine/output/output_folder.hpp"
#include "pipeline/engine/workers/workers.hpp"

namespace kiln::pipeline {
namespace {

// More than this only wait for each other in the file system.
constexpr unsigned mostCheckingThreads = 8;
// Enough to hide a distant server's delay.
constexpr unsigned cacheLanes = 32;

}  // namespace

SystemServices::SystemServices(const std::string& outputFolder, const RunnerOptions& options,
                               BuildObserver& observer)
    : outputFolder_(outputFolder),
      store_(openSqliteStore(statePathOf(outputFolder))),
      workers_(makeWorkerPool(
          {options.workerCount, options.memory > 0 ? options.memory : memorySize() / 4 * 3},
          options.timeout)),
      cachingRunner_(options.caches.empty()
                         ? nullptr
                         : std::make_unique<CachingRunner>(
                               cache_, *workers_, systemDisk(),
                               CachingRunner::Options{machineIdentity(), cacheLanes})),
      services_{systemDisk(), *store_,      cachingRunner_ ? *cachingRunner_ : *workers_,
                observer,     kilnIdentity, std::min(options.workerCount, mostCheckingThreads)} {
  for (const std::string& place : options.caches) {
    const bool isReadOnly = options.lastCacheIsReadOnly && &place == &options.caches.back();
    cache_.addStore(isUrl(place) ? openHttpStore(place) : openFolderStore(place, isReadOnly),
                    isReadOnly);
  }
  lock();
}

void SystemServices::lock() {
  if (lock_) return;
  requireOwnState(outputFolder_, systemDisk());
  lock_.emplace(lockPathOf(outputFolder_), [&] { services_.observer.waitingForAnotherBuild(); });
}

void SystemServices::unlock() {
  store_->close();
  lock_.reset();
}

}  // namespace kiln::pipeline
