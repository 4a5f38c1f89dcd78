#include "pipeline/engine/cache/cache.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::chrono::minutes grudge(1);

}  // namespace

void Cache::addStore(std::unique_ptr<CacheStore> store, bool isReadOnly) {
  Tier& tier = tiers_.emplace_back();
  tier.store = std::move(store);
  tier.cannotWrite = tier.isReadOnly = isReadOnly;
}

std::optional<Cache::Hit> Cache::find(const Digest& key,
                                      const std::function<bool(const CachedRun&)>& fits) {
  for (auto tier = tiers_.begin(); tier != tiers_.end(); ++tier) {
    for (CachedRun& run : runsIn(*tier, key)) {
      auto file = fits(run) ? fileIn(*tier, run) : std::nullopt;
      if (!file) continue;
      for (auto front = tiers_.begin(); front != tier; ++front) addTo(*front, key, run, *file);
      return Hit{std::move(run), std::move(*file)};
    }
  }
  return std::nullopt;
}

bool Cache::canAdd() const {
  return std::ranges::any_of(tiers_, [](const Tier& tier) { return !tier.cannotWrite; });
}

void Cache::add(const Digest& key, const CachedRun& run, std::string_view file) {
  for (Tier& tier : tiers_) addTo(tier, key, run, file);
}

std::vector<Diagnostic> Cache::takeWarnings() {
  const std::lock_guard lock(mutex_);
  return std::exchange(warnings_, {});
}

void Cache::forgive() {
  const std::lock_guard lock(mutex_);
  for (Tier& tier : tiers_) {
    if (!tier.failed || std::chrono::steady_clock::now() < *tier.failed + grudge) continue;
    tier.failed.reset();
    tier.cannotRead = false;
    tier.cannotWrite = tier.isReadOnly;
  }
}

std::vector<CachedRun> Cache::runsIn(Tier& tier, const Digest& key) {
  const auto bytes = get(tier, cacheNameOf(entriesFolder, key), mostEntryBytes);
  auto runs = bytes ? decodeEntry(key, *bytes) : std::vector<CachedRun>();
  if (!runs) noteDamage(tier);
  return std::move(runs).value_or(std::vector<CachedRun>());
}

// A file that is not there has been trimmed, which is no damage.
std::optional<std::string> Cache::fileIn(Tier& tier, const CachedRun& run) {
  if (!run.file) return "";
  auto file = get(tier, cacheNameOf(contentsFolder, *run.file), run.fileSize);
  if (!file || sha256Of(*file) == *run.file) return file;
  noteDamage(tier);
  return std::nullopt;
}

std::optional<std::string> Cache::get(Tier& tier, const std::string& name, std::size_t mostBytes) {
  try {
    if (!tier.cannotRead) return tier.store->get(name, mostBytes);
  } catch (const Failure& failure) {
    tier.cannotWrite = tier.cannotRead = true;
    noteFailure(tier, fmt::format("cannot be read: {}", failure.what()),
                "the build goes on without it");
  }
  return std::nullopt;
}

// The file goes first, so that no entry names one that is not there yet. Of two builds that add to
// one entry at once, one loses its run, which costs only a miss.
void Cache::addTo(Tier& tier, const Digest& key, const CachedRun& run, std::string_view file) {
  try {
    if (run.file && !tier.cannotWrite)
      tier.store->put(cacheNameOf(contentsFolder, *run.file), file);
    if (tier.cannotWrite) return;
    const std::string entry = encodeEntry(key, run, runsIn(tier, key));
    if (!tier.cannotWrite) tier.store->put(cacheNameOf(entriesFolder, key), entry);
  } catch (const Failure& failure) {
    tier.cannotWrite = true;
    noteFailure(
        tier, fmt::format("cannot be written: {}", failure.what()),
        "the build goes on, and only reads it; --cache-read-only does that without a warning");
  }
}

void Cache::noteDamage(Tier& tier) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(tier.isDamaged, true)) return;
  warnings_.push_back(
      cacheWarning.at({}, fmt::format("the cache '{}' has damaged files", tier.store->place()),
                      "such a job is cooked here, and an upload repairs the damage"));
}

void Cache::noteFailure(Tier& tier, std::string_view fault, std::string remedy) {
  const std::lock_guard lock(mutex_);
  if (tier.failed) return;
  tier.failed = std::chrono::steady_clock::now();
  warnings_.push_back(cacheWarning.at(
      {}, fmt::format("the cache '{}' {}", tier.store->place(), fault), std::move(remedy)));
}

}  // namespace kiln::pipeline
