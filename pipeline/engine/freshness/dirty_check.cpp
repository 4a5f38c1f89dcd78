#include "pipeline/engine/freshness/dirty_check.hpp"

#include <fmt/core.h>

namespace kiln::pipeline {

DirtyReason DirtyCheck::judge(std::string_view key, const Job& job, const std::string& outputPath,
                              Run& run) {
  switch (state_.read(key, run)) {
    case BuildState::Found::Nothing: return {"it had not been built"};
    case BuildState::Found::FromAnotherKiln: return {"Kiln changed"};
    case BuildState::Found::Run: break;
  }
  if (run.job.settings != job.settings) return {"its settings changed"};
  if (run.job != job)
    return {run.job.source != job.source ? "its source changed name" : "its builder changed"};
  DirtyReason verdict;
  try {
    verdict.reason = whatChanged(run, outputPath, verdict);
  } catch (const Failure& failure) {
    verdict.reason = failure.what();  // The job will meet the same fault, and can place it.
  }
  return verdict;
}

std::string DirtyCheck::whatChanged(Run& run, const std::string& outputPath, DirtyReason& verdict) {
  for (Lookup& lookup : run.record.lookups) {
    if (std::string change = whatChanged(lookup, verdict); !change.empty()) return change;
  }
  for (const Listing& listing : run.record.listings) {
    if (hashOfMatches(tree_.glob(listing.pattern)) != listing.matches) {
      return fmt::format("the matches of '{}' changed", listing.pattern);
    }
  }
  if (outputPath.empty()) return {};
  const auto same = holds(outputPath, run.output, run.outputStamp, verdict);
  if (!same) return "its output was deleted";
  return *same ? "" : "its output was altered";
}

std::string DirtyCheck::whatChanged(Lookup& lookup, DirtyReason& verdict) {
  const auto source = answer(lookup, tree_);
  if (!source) return lookup.found.empty() ? "" : fmt::format("'{}' was deleted", lookup.found);
  if (lookup.found.empty()) return fmt::format("'{}' appeared", source->projectPath);
  if (source->projectPath != lookup.found) {
    return fmt::format("'{}' took the place of '{}'", source->projectPath, lookup.found);
  }
  if (!lookup.contents) return {};
  const auto same = holds(tree_.diskPath(lookup.found), *lookup.contents, lookup.stamp, verdict);
  return same == true ? "" : fmt::format("'{}' changed", lookup.found);
}

std::optional<bool> DirtyCheck::holds(const std::string& path, Hash contents, FileStamp& stamp,
                                      DirtyReason& verdict) {
  const FileTime now = tree_.disk().now();
  const auto status = tree_.disk().status(path);
  if (!status || status->kind != FileKind::File) return std::nullopt;
  if (status->stamp == stamp) return true;
  const FileStamp settled = status->stamp.ifSettled(now);
  verdict.learntStamps |= settled != stamp;
  stamp = settled;
  return hashOfFile(path, settled) == contents;
}

Hash DirtyCheck::hashOfFile(const std::string& path, const FileStamp& settledStamp) {
  constexpr std::uint64_t large = 1 << 16;
  if (settledStamp.size < large) return tree_.disk().hashOfFile(path);
  {
    const std::lock_guard lock(mutex_);
    const auto known = largeFiles_.find(path);
    if (known != largeFiles_.end() && known->second.first == settledStamp)
      return known->second.second;
  }
  const Hash hash = tree_.disk().hashOfFile(path);
  const std::lock_guard lock(mutex_);
  largeFiles_[path] = {settledStamp, hash};
  return hash;
}

}  // namespace kiln::pipeline
