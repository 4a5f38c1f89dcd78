#include "pipeline/engine/cache/checkout.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"

namespace kiln::pipeline {

Checkout::Checkout(const Workspace& workspace, std::uint64_t identity, Disk& disk)
    : workspace_(workspace),
      identity_(identity),
      tree_(disk, workspace.projectFolder, workspace.roots),
      rootsDigest_(sha256Of(toWire(workspace.roots))),
      rule_(tree_, [this](const std::string& path) { return factsOf(path).hash; }) {}

Digest Checkout::keyOf(const Request& request) {
  std::set<std::string> given;
  for (const ReadyOutput& output : request.outputs) {
    WireWriter one;
    one(output.job, output.wanted, output.summary);
    if (output.wanted == Wanted::File) one(factsOf(output.path).digest);
    given.insert(std::move(one.bytes));
  }
  WireWriter key;
  key(identity_, request.job, std::vector(given.begin(), given.end()));
  return sha256Of(key.bytes);
}

std::optional<JobRecord> Checkout::recordOf(const CachedRun& run, const Request& request) {
  if (run.roots.value_or(rootsDigest_) != rootsDigest_) return std::nullopt;
  JobRecord record = run.record;
  for (Use& use : record.uses) {
    if (use.wanted != Wanted::Parts || !use.contents) continue;
    const auto given = std::ranges::find_if(request.outputs,
                                            [&](const ReadyOutput& it) { return it.serves(use); });
    if (given == request.outputs.end() || !rule_.holds(use, *given)) return std::nullopt;
  }
  std::vector<const Digest*> digests;  // One for each look-up.
  for (const CachedQuestion& question : run.questions) {
    if (question.onlyRoot >= workspace_.roots.size() ||
        question.foundRoot >= workspace_.roots.size())
      return std::nullopt;
    if (question.kind == CachedQuestion::Kind::Glob) {
      record.listings.push_back({question.path, question.hash});
    } else {
      record.lookups.push_back(lookupOf(question));
      digests.push_back(&question.digest);
    }
  }
  if (!rule_.check(record).reason.empty()) return std::nullopt;
  for (std::size_t at = 0; at < digests.size(); ++at) {
    const Lookup& lookup = record.lookups[at];
    if (lookup.contents && factsOf(tree_.diskPath(lookup.found)).digest != *digests[at])
      return std::nullopt;
  }
  return record;
}

std::optional<CachedRun> Checkout::runOf(JobRecord record, std::string_view file) {
  if (!rule_.check(record).reason.empty()) return std::nullopt;
  CachedRun run;
  for (const Lookup& lookup : std::exchange(record.lookups, {})) {
    auto question = questionOf(lookup);
    if (!question) return std::nullopt;
    // The program may have chosen that path by where its source is.
    if (lookup.place == Lookup::Place::Disk && workspace_.roots.size() > 1)
      run.roots = rootsDigest_;
    run.questions.push_back(std::move(*question));
  }
  for (const Listing& listing : std::exchange(record.listings, {}))
    run.questions.push_back(
        {.kind = CachedQuestion::Kind::Glob, .path = listing.pattern, .hash = listing.matches});
  const std::string said = toWire(record);
  for (const std::string& root : workspace_.roots) {
    const std::string start = root.ends_with('/') ? root : root + '/';
    if (!root.empty() &&
        (said.find(start) != std::string::npos || file.find(start) != std::string::npos))
      run.roots = rootsDigest_;
  }
  run.record = std::move(record);
  return run;
}

Lookup Checkout::lookupOf(const CachedQuestion& question) {
  Lookup lookup{.path = question.path, .place = question.place, .found = question.foundPath};
  if (question.onlyRoot) lookup.onlyRoot = workspace_.roots[*question.onlyRoot];
  if (question.foundPath.empty()) return lookup;
  if (question.kind == CachedQuestion::Kind::Read) lookup.contents = question.hash;
  if (question.place == Lookup::Place::Roots) {
    lookup.found = joinPath(workspace_.roots[question.foundRoot], question.foundPath);
  } else if (const auto source = answer(lookup, tree_)) {
    lookup.found = source->projectPath;  // A program or a library may be anywhere on this machine.
  }
  return lookup;
}

std::optional<CachedQuestion> Checkout::questionOf(const Lookup& lookup) {
  CachedQuestion question{lookup.contents ? CachedQuestion::Kind::Read : CachedQuestion::Kind::Find,
                          lookup.place, lookup.path};
  if (lookup.onlyRoot) question.onlyRoot = numberOf(*lookup.onlyRoot);
  if (lookup.place == Lookup::Place::Disk && isAbsolute(lookup.path)) {
    auto path = portablePathOf(lookup.path);
    if (!path) return std::nullopt;
    question.path = std::move(*path);
  }
  const auto source = answer(lookup, tree_);
  if (!source) return question;
  question.foundPath = lookup.place == Lookup::Place::Roots ? source->path : question.path;
  if (lookup.place == Lookup::Place::Roots) question.foundRoot = numberOf(source->root);
  if (!lookup.contents) return question;
  const FileFacts facts = factsOf(tree_.diskPath(lookup.found));
  if (facts.hash != lookup.contents) return std::nullopt;
  question.hash = facts.hash;
  question.digest = facts.digest;
  return question;
}

// A program names its inputs by whole paths, which in another checkout must lead to that one's
// files.
std::optional<std::string> Checkout::portablePathOf(const std::string& absolutePath) const {
  Disk& disk = tree_.disk();
  const std::string path = tidyPath(absolutePath);
  const auto holdsIt = [&](const std::string& root) {
    return pathBelow(disk.realPath(tree_.diskPath(root)), path).has_value();
  };
  if (std::ranges::none_of(workspace_.roots, holdsIt)) return std::nullopt;
  return relativePath(disk.realPath(workspace_.projectFolder), path);
}

Checkout::FileFacts Checkout::factsOf(const std::string& path) {
  std::unique_lock lock(mutex_);
  std::shared_future<FileFacts>& known = files_[path];
  if (!known.valid()) {
    known = std::async(std::launch::deferred, [&disk = tree_.disk(), path] {
      const Contents contents = disk.read(path);
      return FileFacts{hashOf(contents), sha256Of(contents)};
    });
  }
  const std::shared_future<FileFacts> facts = known;
  lock.unlock();
  return facts.get();
}

std::uint32_t Checkout::numberOf(const std::string& root) const {
  return static_cast<std::uint32_t>(std::ranges::find(workspace_.roots, root) -
                                    workspace_.roots.begin());
}

}  // namespace kiln::pipeline
