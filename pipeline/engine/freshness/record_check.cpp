#include "pipeline/engine/freshness/record_check.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {

DirtyReason RecordCheck::check(JobRecord& record) {
  DirtyReason verdict;
  for (Lookup& lookup : record.lookups) {
    verdict.reason = whatChanged(lookup, verdict);
    if (!verdict.reason.empty()) return verdict;
  }
  for (const Listing& listing : record.listings) {
    if (hashOfMatches(tree_.glob(listing.pattern)) != listing.matches)
      return {fmt::format("the matches of '{}' changed", listing.pattern)};
  }
  return verdict;
}

bool RecordCheck::holds(Use& use, const ReadyOutput& now) {
  if (use.contents == now.contents) return true;
  if (use.wanted != Wanted::Parts) return false;
  try {
    const std::lock_guard lock(mutex_);
    auto import = imports_.find(now.path);
    if (import == imports_.end() || import->second.first != now.contents)
      import = imports_
                   .insert_or_assign(now.path,
                                     std::pair(now.contents, PartsFile(now.path, tree_.disk())))
                   .first;
    if (!import->second.second.holds(use.parts)) return false;
  } catch (const Failure&) {
    return false;  // The job will meet the same fault, and can place it.
  }
  use.contents = now.contents;
  return true;
}

std::string RecordCheck::whatChanged(Lookup& lookup, DirtyReason& verdict) {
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

std::optional<bool> RecordCheck::holds(const std::string& path, Hash contents, FileStamp& stamp,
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

Hash RecordCheck::hashOfFile(const std::string& path, const FileStamp& settledStamp) {
  if (hashOfFile_) return hashOfFile_(path);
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
