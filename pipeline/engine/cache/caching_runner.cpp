#include "pipeline/engine/cache/caching_runner.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/builders/external/type_table.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t mostBytesQueued = std::size_t{256} << 20;
// Hits are published after so many requests for each lane.
constexpr std::size_t requestsPerLane = 16;

}  // namespace

class CachingRunner::Misses final : public Work {
 public:
  Misses(CachingRunner& runner, Work& all) : runner_(runner), all_(all) {}

  void add(std::size_t index, std::optional<Digest> key) { misses_.emplace_back(index, key); }

  std::size_t size() const override { return misses_.size(); }
  Request request(std::size_t index) const override {
    Request request = all_.request(misses_[index].first);
    request.followsOn &= index > 0 && misses_[index - 1].first + 1 == misses_[index].first;
    return request;
  }
  void finish(std::size_t index, Response response) override {
    if (const auto& key = misses_[index].second) runner_.upload(*key, response);
    all_.finish(misses_[index].first, std::move(response));
  }
  void tick(std::size_t running) override { all_.tick(misses_[running].first); }

 private:
  CachingRunner& runner_;
  Work& all_;
  std::vector<std::pair<std::size_t, std::optional<Digest>>> misses_;
};

CachingRunner::CachingRunner(Cache& cache, Runner& inner, Disk& disk, Options options)
    : cache_(cache),
      inner_(inner),
      disk_(disk),
      options_(options),
      uploads_(options.laneCount > 1 ? options.laneCount : 0, mostBytesQueued) {}

void CachingRunner::run(const Workspace& workspace, Work& work) {
  if (work.size() == 0) return;
  if (!checkout_ || checkout_->workspace() != workspace)
    checkout_ = std::make_shared<Checkout>(workspace, options_.identity, disk_);
  disk_.makeFolders(workspace.temporaryFolder);
  Misses misses(*this, work);
  for (std::size_t first = 0; first < work.size();) {
    work.tick(first);
    std::vector<Attempt> attempts(
        std::min(work.size() - first, requestsPerLane * options_.laneCount));
    inParallel(attempts.size(), 1, options_.laneCount, [&](std::size_t at, std::size_t /*end*/) {
      attempts[at] = fetch(work.request(first + at));
    });
    for (Attempt& attempt : attempts)
      attempt.hit ? work.finish(first++, std::move(*attempt.hit))
                  : misses.add(first++, attempt.key);
  }
  inner_.run(workspace, misses);
}

void CachingRunner::refresh() {
  checkout_.reset();
  cache_.forgive();
  inner_.refresh();
}

std::vector<Diagnostic> CachingRunner::conclude() {
  uploads_.awaitAll();
  return cache_.takeWarnings();
}

CachingRunner::Attempt CachingRunner::fetch(const Request& request) {
  if (!isCacheable(request.job)) return {};
  const std::int64_t start = Timing::now();
  try {
    const Digest key = checkout_->keyOf(request);
    Response response;
    const auto hit = cache_.find(key, [&](const CachedRun& run) {
      auto record = checkout_->recordOf(run);
      if (!record) return false;
      response.record = std::move(*record);
      const std::vector<Use> awaited = response.record.awaited();
      return run.file.has_value() == (request.makesFile && awaited.empty()) &&
             (awaited.empty() || request.lacks(awaited.front()));
    });
    if (!hit) return {key};
    if (hit->run.file) {
      response.stagedFile =
          fmt::format("{}/fetched-{}", checkout_->workspace().temporaryFolder, stagedCount_++);
      disk_.write(response.stagedFile, hit->file);
      response.output = hashOf(hit->file);
      response.outputSize = hit->file.size();
    }
    response.timing = {start, Timing::now() - start};
    response.microsecondsSaved = hit->run.microseconds;
    return {key, std::move(response)};
  } catch (const Failure&) {
    return {};  // The job will meet the same fault, and can place it.
  }
}

// The staged file is about to be renamed, so it is read here.
void CachingRunner::upload(const Digest& key, const Response& response) {
  if (hasErrors(response.record.diagnostics) || !cache_.canAdd() ||
      response.outputSize > maxFileSize)
    return;
  const bool hasFile = !response.stagedFile.empty();
  const Contents file = hasFile ? disk_.read(response.stagedFile) : Contents();
  uploads_.add(file.size(), [this, checkout = checkout_, key, response, hasFile, file] {
    try {
      auto run = checkout->runOf(response.record, file);
      if (!run || !isSound(*run)) return;
      if (hasFile) run->file = sha256Of(file);
      run->fileSize = file.size();
      run->microseconds = response.timing.duration;
      cache_.add(key, *run, file);
    } catch (const std::exception&) {
      // A source has gone since the job read it.
    }
  });
}

}  // namespace kiln::pipeline
