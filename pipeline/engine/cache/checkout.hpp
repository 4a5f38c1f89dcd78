#pragma once

#include <future>
#include <map>

#include "pipeline/engine/cache/cache_entry.hpp"
#include "pipeline/engine/freshness/record_check.hpp"
#include "pipeline/engine/workers/runner.hpp"

namespace kiln::pipeline {

// This machine's files, as a cache sees them. It reads each once. Several threads may use it at
// once, and what goes wrong on the disk is a Failure.
class Checkout {
 public:
  Checkout(const Workspace& workspace, std::uint64_t identity, Disk& disk);

  const Workspace& workspace() const { return workspace_; }

  // Covers the job, and the other jobs' files and summaries that it has been given so far. It
  // leaves out what an import holds, since a run depends only on the parts that it read.
  Digest keyOf(const Request& request);

  // The record that the job would leave here; nothing if any answer is different.
  std::optional<JobRecord> recordOf(const CachedRun& run, const Request& request);
  // The other way. `file` is what the job made. Nothing if a file has changed since the job read
  // it, or lies outside the roots.
  std::optional<CachedRun> runOf(JobRecord record, std::string_view file);

 private:
  struct FileFacts {
    Hash hash;
    Digest digest;
  };

  // These two translate between a cache's questions and this checkout's look-ups.
  Lookup lookupOf(const CachedQuestion& question);
  std::optional<CachedQuestion> questionOf(const Lookup& lookup);
  std::optional<std::string> portablePathOf(const std::string& absolutePath) const;
  FileFacts factsOf(const std::string& path);
  std::uint32_t numberOf(const std::string& root) const;

  Workspace workspace_;
  std::uint64_t identity_;
  SourceTree tree_;
  Digest rootsDigest_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<FileFacts>> files_;
  RecordCheck rule_;
};

}  // namespace kiln::pipeline
