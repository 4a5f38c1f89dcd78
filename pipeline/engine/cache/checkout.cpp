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
      useCheck_(disk) {}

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
    if (given == request.outputs.end() || !useCheck_.holds(use, *given)) return std::nullopt;
  }
  for (const CachedQuestion& question : run.questions) {
    if (question.onlyRoot >= workspace_.roots.size() || ask(question, record) != question.answer)
      return std::nullopt;
  }
  return record;
}

std::optional<CachedRun> Checkout::runOf(JobRecord record, std::string_view file) {
  CachedRun run;
  JobRecord now;
  for (const Lookup& lookup : std::exchange(record.lookups, {})) {
    auto question = questionOf(lookup);
    if (!question) return std::nullopt;
    question->answer = ask(*question, now);
    const Lookup& again = now.lookups.back();
    const bool isSameFile = again.path == lookup.path ? again.found == lookup.found
                                                      : again.found.empty() == lookup.found.empty();
    if (!isSameFile || again.contents != lookup.contents) return std::nullopt;
    // The program may have chosen that path by where its source is.
    if (lookup.place == Lookup::Place::Disk && workspace_.roots.size() > 1)
      run.roots = rootsDigest_;
    run.questions.push_back(std::move(*question));
  }
  for (const Listing& listing : std::exchange(record.listings, {})) {
    CachedQuestion& question = run.questions.emplace_back(
        CachedQuestion{.kind = CachedQuestion::Kind::Glob, .path = listing.pattern});
    question.answer = ask(question, now);
    if (now.listings.back() != listing) return std::nullopt;
  }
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

Digest Checkout::ask(const CachedQuestion& question, JobRecord& record) {
  if (question.kind == CachedQuestion::Kind::Glob) {
    const std::vector<std::string> matches = tree_.glob(question.path);
    record.listings.push_back({question.path, hashOfMatches(matches)});
    return sha256Of(toWire(matches));
  }
  Lookup& lookup =
      record.lookups.emplace_back(Lookup{.path = question.path, .place = question.place});
  if (question.onlyRoot) lookup.onlyRoot = workspace_.roots[*question.onlyRoot];
  const auto source = answer(lookup, tree_);
  if (!source) return {};
  lookup.found = source->projectPath;
  WireWriter found;
  found(numberOf(source->root), source->path);
  if (question.kind == CachedQuestion::Kind::Read) {
    const FileFacts facts = factsOf(tree_.diskPath(lookup.found));
    lookup.contents = facts.hash;
    lookup.stamp = facts.stamp;
    found(facts.digest);
  }
  return sha256Of(found.bytes);
}

// A program names its inputs by whole paths, which in another checkout must lead to that one's
// files.
std::optional<CachedQuestion> Checkout::questionOf(const Lookup& lookup) const {
  CachedQuestion question{lookup.contents ? CachedQuestion::Kind::Read : CachedQuestion::Kind::Find,
                          lookup.place, lookup.path};
  if (lookup.onlyRoot) question.onlyRoot = numberOf(*lookup.onlyRoot);
  if (lookup.place != Lookup::Place::Disk || !isAbsolute(lookup.path)) return question;
  Disk& disk = tree_.disk();
  const std::string path = tidyPath(lookup.path);
  const auto holdsIt = [&](const std::string& root) {
    return pathBelow(disk.realPath(tree_.diskPath(root)), path).has_value();
  };
  if (std::ranges::none_of(workspace_.roots, holdsIt)) return std::nullopt;
  question.path = relativePath(disk.realPath(workspace_.projectFolder), path);
  return question;
}

Checkout::FileFacts Checkout::factsOf(const std::string& path) {
  std::unique_lock lock(mutex_);
  std::shared_future<FileFacts>& known = files_[path];
  if (!known.valid()) {
    known = std::async(std::launch::deferred, [&disk = tree_.disk(), path] {
      const FileTime now = disk.now();
      const auto status = disk.status(path);
      const Contents contents = disk.read(path);
      return FileFacts{status ? status->stamp.ifSettled(now) : FileStamp(), hashOf(contents),
                       sha256Of(contents)};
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
