#include "pipeline/engine/cache/caching_runner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/builders/external/type_table.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t mostBytesQueued = std::size_t{256} << 20;
// Hits are published after so many requests for each lane.
constexpr std::size_t requestsPerLane = 16;

}  // namespace

// The jobs of some work that the cache cannot answer.
class CachingRunner::Misses final : public Work {
 public:
  Misses(CachingRunner& runner, Work& all) : runner_(runner), all_(all) {}

  // A hit finishes a job, which may make more jobs ready.
  std::size_t supply(bool isStarved) override {
    const std::size_t before = misses_.size();
    for (std::size_t count = all_.supply(isStarved); triedCount_ < count;
         count = all_.supply(isStarved && misses_.size() == before)) {
      while (triedCount_ < count)
        tryNext(std::min(count - triedCount_, requestsPerLane * runner_.options_.laneCount));
    }
    return misses_.size();
  }
  Demand demandOf(std::size_t index) const override { return all_.demandOf(misses_[index].first); }
  Request request(std::size_t index) const override { return all_.request(misses_[index].first); }
  void finish(std::size_t index, Response response) override {
    if (const auto& key = misses_[index].second) runner_.upload(*key, response);
    all_.finish(misses_[index].first, std::move(response));
  }
  void tick(std::size_t running) override { all_.tick(misses_[running].first); }

 private:
  void tryNext(std::size_t count) {
    all_.tick(triedCount_);
    std::vector<Attempt> attempts(count);
    inParallel(count, 1, runner_.options_.laneCount, [&](std::size_t at, std::size_t /*end*/) {
      attempts[at] = runner_.fetch(all_.request(triedCount_ + at));
    });
    for (Attempt& attempt : attempts) {
      if (attempt.hit) {
        all_.finish(triedCount_++, std::move(*attempt.hit));
      } else {
        misses_.emplace_back(triedCount_++, attempt.key);
      }
    }
  }

  CachingRunner& runner_;
  Work& all_;
  std::size_t triedCount_ = 0;
  std::vector<std::pair<std::size_t, std::optional<Digest>>> misses_;
};

CachingRunner::CachingRunner(Cache& cache, Runner& inner, Disk& disk, Options options)
    : cache_(cache),
      inner_(inner),
      disk_(disk),
      options_(options),
      uploads_(options.laneCount > 1 ? options.laneCount : 0, mostBytesQueued) {}

void CachingRunner::run(const Workspace& workspace, Work& work) {
  if (!checkout_ || checkout_->workspace() != workspace)
    checkout_ = std::make_shared<Checkout>(workspace, options_.identity, disk_);
  disk_.makeFolders(workspace.temporaryFolder);
  Misses misses(*this, work);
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
      auto record = checkout_->recordOf(run, request);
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
  if (hasErrors(response.record.diagnostics) || !cache_.canAdd() || response.isLargeCopy ||
      response.neededMemory > 0)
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
