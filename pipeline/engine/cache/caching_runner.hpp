#pragma once

#include "pipeline/base/system/work_queue.hpp"
#include "pipeline/engine/cache/cache.hpp"
#include "pipeline/engine/cache/checkout.hpp"
#include "pipeline/engine/services.hpp"

namespace kiln::pipeline {

// Answers what it can from a cache, and has another runner do the rest, whose results it adds in
// the background. To a build, a hit is a job that ran quickly.
class CachingRunner final : public Runner {
 public:
  struct Options {
    std::uint64_t identity;
    unsigned laneCount;  // Requests at once. With 1 it starts no thread.
  };

  CachingRunner(Cache& cache, Runner& inner, Disk& disk, Options options);

  void run(const Workspace& workspace, Work& work) override;
  void refresh() override;
  std::vector<Diagnostic> conclude() override;

 private:
  class Misses;

  struct Attempt {
    std::optional<Digest> key;  // A job that cannot be cached has no key.
    std::optional<Response> hit;
  };

  Attempt fetch(const Request& request);
  void upload(const Digest& key, const Response& response);

  Cache& cache_;
  Runner& inner_;
  Disk& disk_;
  Options options_;
  std::shared_ptr<Checkout> checkout_;
  std::atomic<std::size_t> stagedCount_ = 0;
  WorkQueue uploads_;
};

}  // namespace kiln::pipeline
