// A cache shares built files among checkouts. caching_runner.hpp stands in front of the workers and
// asks this file's Cache, which reads entries (cache_entry.hpp) from folders and servers
// (cache_store.hpp). checkout.hpp decides whether an entry's run holds for this machine's files.
// trim.hpp keeps a folder within a size.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <mutex>

#include "pipeline/engine/cache/cache_entry.hpp"
#include "pipeline/engine/cache/cache_store.hpp"

namespace kiln::pipeline {

// Some stores, each in front of the next. It verifies all that they give. One that fails is given
// up, with one warning, so nothing here throws. Several threads may use it at once.
class Cache {
 public:
  struct Hit {
    CachedRun run;
    std::string file;
  };

  void addStore(std::unique_ptr<CacheStore> store, bool isReadOnly);

  // The first run that `fits`, which is then copied to the stores in front.
  std::optional<Hit> find(const Digest& key, const std::function<bool(const CachedRun&)>& fits);
  bool canAdd() const;
  void add(const Digest& key, const CachedRun& run, std::string_view file);

  // Returns the warnings that have been raised since the last call.
  std::vector<Diagnostic> takeWarnings();
  // Between two builds: gives another chance to a store that failed a while ago.
  void forgive();

 private:
  struct Tier {
    std::unique_ptr<CacheStore> store;
    bool isReadOnly = false;
    std::atomic<bool> cannotRead = false;
    std::atomic<bool> cannotWrite = false;
    bool isDamaged = false;
    std::optional<std::chrono::steady_clock::time_point> failed;
  };

  std::vector<CachedRun> runsIn(Tier& tier, const Digest& key);
  std::optional<std::string> fileIn(Tier& tier, const CachedRun& run);
  std::optional<std::string> get(Tier& tier, const std::string& name, std::size_t mostBytes);
  void addTo(Tier& tier, const Digest& key, const CachedRun& run, std::string_view file);
  // Each warns once.
  void noteDamage(Tier& tier);
  void noteFailure(Tier& tier, std::string_view fault, std::string remedy);

  std::deque<Tier> tiers_;
  std::mutex mutex_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace kiln::pipeline
