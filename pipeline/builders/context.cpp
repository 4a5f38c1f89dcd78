#include "pipeline/builders/context.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {
namespace {

// A script in a loop must fill neither the memory nor the build's state.
constexpr std::size_t maxRemarks = 1000;
constexpr std::size_t maxRemarkSize = std::size_t{1} << 20;
constexpr std::size_t maxRemarkBytes = 16 * maxRemarkSize;
constexpr std::size_t maxQuestions = 1'000'000;
constexpr std::size_t maxRegistrations = 100'000;

constexpr std::uint64_t largestCopyInMemory = std::uint64_t{16} << 20;

Location nowhere() { return {}; }

void requireAtMost(std::size_t count, std::size_t limit, std::string_view things) {
  if (count <= limit) return;
  fail({}, fmt::format("one asset asks for more than the limit of {} {}", limit, things),
       "look for an endless loop, or split the asset");
}

}  // namespace

const Warning letterCaseWarning{"letter_case",
                                "A path differs in letter case from the file that it names."};

Diagnostic misspelt(std::string_view written, std::string_view real, Location where) {
  return letterCaseWarning.at(std::move(where),
                              fmt::format("'{}' is spelt '{}' on the disk", written, real),
                              "use that spelling, which other tools need on Linux");
}

template <typename Item>
void Context::addOnce(std::vector<Item>& items, Item item) {
  if (recorded_.insert(toWire(item)).second) items.push_back(std::move(item));
  requireAtMost(record_.lookups.size() + record_.listings.size(), maxQuestions, "files and globs");
  requireAtMost(record_.registrations.size(), maxRegistrations, "other assets");
}

SourceFile Context::read(std::string_view assetPath, const Location& where) {
  auto file = tryRead(assetPath, where);
  if (!file) failNotFound(assetPath, where);
  return std::move(*file);
}

std::optional<SourceFile> Context::tryRead(std::string_view assetPath, const Location& where) {
  return lookUp({std::string(assetPath)}, true, where);
}

std::optional<SourceFile> Context::tryReadBeside(const Source& neighbour,
                                                 std::string_view relativePath,
                                                 const Location& where) {
  const std::string path = joinPath(folderOf(neighbour.path), withForwardSlashes(relativePath));
  return lookUp({assetPath(path, where), neighbour.root}, true, where);
}

Source Context::find(std::string_view assetPath, const Location& where) {
  return findAt(assetPath, [&] { return where; });
}

Source Context::findAt(std::string_view assetPath, const std::function<Location()>& locate) {
  const auto file = ask({std::string(assetPath)}, Need::Spelling, locate);
  if (!file) failNotFound(assetPath, locate());
  return static_cast<const Source&>(*file);
}

Source Context::dependOn(std::string_view assetPath) {
  const auto file = ask({std::string(assetPath)}, Need::Hash, nowhere);
  if (!file) failNotFound(assetPath, {});
  return static_cast<const Source&>(*file);
}

std::string Context::copyOfSource(std::string_view assetPath) {
  const std::string path = tree_.diskPath(find(assetPath, {}).projectPath);
  const auto status = tree_.disk().status(path);
  if (!status || status->stamp.size <= largestCopyInMemory)
    return std::string(read(assetPath).contents);
  dependOn(assetPath);
  return copyOfFile(path);
}

std::string Context::copyOfFile(const std::string& diskPath) {
  const auto status = tree_.disk().status(diskPath);
  if (!status || status->stamp.size <= largestCopyInMemory)
    return std::string(tree_.disk().read(diskPath));
  copiedFile_ = diskPath;
  return {};
}

void Context::reserveMemory(std::uint64_t bytes) const {
  if (surroundings_.grantsMemory && !surroundings_.grantsMemory(bytes)) throw NotReady();
}

std::string Context::sharedStep(Hash key, const std::function<std::string()>& step) {
  struct Outcome {
    std::string result;
    JobRecord record;
    std::optional<Diagnostic> error;
  };
  const auto outcome = remembered(key, [&] {
    Outcome own;
    std::swap(own.record, record_);
    auto recorded = std::exchange(recorded_, {});
    try {
      own.result = step();
    } catch (Failure& failure) {
      own.error = std::move(failure.diagnostic);
    }
    std::swap(own.record, record_);
    recorded_ = std::move(recorded);
    return own;
  });
  for (const Lookup& lookup : outcome->record.lookups) addOnce(record_.lookups, lookup);
  for (const Diagnostic& diagnostic : outcome->record.diagnostics) report(diagnostic);
  record_.summary = outcome->record.summary;
  if (outcome->error) throw Failure(*outcome->error);
  return outcome->result;
}

std::vector<std::string> Context::glob(std::string_view pattern) {
  std::vector<std::string> paths = tree_.glob(pattern);
  addOnce(record_.listings, {std::string(pattern), hashOfMatches(paths)});
  return paths;
}

void Context::registerJob(Job job, Location origin) {
  addOnce(record_.registrations, {std::move(job), std::move(origin)});
}

std::vector<Contents> Context::outputsOf(std::vector<Job> jobs, const Location& origin) {
  std::vector<Contents> outputs;
  for (Job& job : jobs) {
    const ReadyOutput* ready = use({{std::move(job), origin}});
    if (ready == nullptr) continue;
    record_.uses.back().contents = hashOf(outputs.emplace_back(tree_.disk().read(ready->path)));
  }
  if (outputs.size() < jobs.size()) throw NotReady();
  return outputs;
}

std::vector<Summary> Context::summariesOf(std::vector<Job> jobs, const Location& origin) {
  if (!surroundings_.hasOtherJobs) return std::vector<Summary>(jobs.size());
  std::vector<Summary> summaries;
  for (Job& job : jobs) {
    const ReadyOutput* ready = use({{std::move(job), origin}, Wanted::Summary});
    if (ready != nullptr)
      record_.uses.back().contents = summaries.emplace_back(ready->summary).hash();
  }
  if (summaries.size() < jobs.size()) throw NotReady();
  return summaries;
}

std::function<Contents(const std::string&)> Context::partsOf(Job import) {
  const ReadyOutput* ready = use({{std::move(import)}, Wanted::Parts});
  if (ready == nullptr) throw NotReady();
  record_.uses.back().contents = ready->contents;
  const auto file = remembered(hashOf(ready->path, ready->contents.low),
                               [&] { return PartsFile(ready->path, tree_.disk()); });
  return [this, file, number = record_.uses.size() - 1](const std::string& name) {
    record_.uses[number].parts.emplace_back(name, file->hashOf(name));
    return file->read(name, tree_);
  };
}

std::function<Contents(const std::string&)> Context::requiredPartsOf(const AssetType& type,
                                                                     Job import) {
  if (surroundings_.hasOtherJobs) return partsOf(std::move(import));
  const auto file =
      remembered(hashOf(toWire(import)), [&] { return kindOf(type, import).build(import, *this); });
  return
      [file](const std::string& name) { return Contents(std::string(storedPartOf(*file, name))); };
}

Summary Context::requiredSummaryOf(const AssetType& type, Job job, const Location& origin) {
  if (surroundings_.hasOtherJobs) {
    Summary summary = summaryOf(job, origin);
    if (summary.hasFailed)
      outputsOf({std::move(job)}, origin);  // The build then says why this fails.
    return summary;
  }
  JobRecord record = runJob(type, job, Context(tree_, {.luaMemory = luaMemory()})).record;
  std::ranges::move(record.lookups, std::back_inserter(record_.lookups));
  const auto error = std::ranges::find(record.diagnostics, Severity::Error, &Diagnostic::severity);
  if (error != record.diagnostics.end()) throw Failure(std::move(*error));
  return {std::move(record.summary), false};
}

const ReadyOutput* Context::use(Use wanted) {
  const Use& added = record_.uses.emplace_back(std::move(wanted));
  requireAtMost(record_.uses.size(), maxRegistrations, "built files, repeats included");
  const std::vector<ReadyOutput>& outputs = surroundings_.outputs;
  for (std::size_t tries = 0; tries < outputs.size(); ++tries) {
    const ReadyOutput& ready = outputs[nextOutput_++ % outputs.size()];
    if (ready.serves(added)) return &ready;
  }
  return nullptr;
}

void Context::distrustRacyReads(FileTime start) {
  for (Lookup& lookup : record_.lookups) {
    if (!lookup.contents) continue;
    const auto status = tree_.disk().status(tree_.diskPath(lookup.found));
    if (status && !status->stamp.changedSince(start)) continue;
    lookup.contents = Hash();
    lookup.stamp = {};
  }
}

std::string Context::absolutePath(std::string_view projectPath) const {
  return joinPath(tree_.disk().realPath(tree_.diskPath("")), projectPath);
}

void Context::report(Diagnostic diagnostic) {
  const bool isRemark =
      diagnostic.severity != Severity::Quotation && diagnostic.severity != Severity::Error;
  if (diagnostic.severity != Severity::Quotation) {
    for (std::string* text : {&diagnostic.cause, &diagnostic.remedy}) {
      if (text->size() > maxRemarkSize) text->replace(maxRemarkSize, std::string::npos, "...");
    }
  }
  // The first of each kind stays, since a project may have made it an error.
  if (isRemark && !recorded_.insert(diagnostic.warningName + toWire(diagnostic.severity)).second &&
      (record_.diagnostics.size() >= maxRemarks || remarkBytes_ >= maxRemarkBytes)) {
    if (std::exchange(hasLeftOutRemarks_, true)) return;
    diagnostic = {Severity::Note, diagnostic.location,
                  "this asset has too many notes and warnings, so the rest are left out"};
  }
  remarkBytes_ += diagnostic.cause.size();
  record_.diagnostics.push_back(std::move(diagnostic));
}

void Context::failNotFound(std::string_view assetPath, const Location& where) const {
  fail(where, fmt::format("cannot find '{}'", assetPath),
       fmt::format("{}\nmend the path, or add the folder that has it as a root", describeRoots()));
}

std::optional<SourceFile> Context::lookUp(Lookup lookup, bool readContents, const Location& where) {
  return ask(std::move(lookup), readContents ? Need::Bytes : Need::Spelling, [&] { return where; });
}

bool Context::has(std::string_view assetPath) {
  return ask({std::string(assetPath)}, Need::Presence, nowhere).has_value();
}

std::optional<SourceFile> Context::ask(Lookup lookup, Need need,
                                       const std::function<Location()>& locate) {
  const bool reads = need == Need::Bytes;
  std::optional<SourceFile> file;
  try {
    if (auto source = answer(lookup, tree_)) {
      file = SourceFile{std::move(*source)};
      lookup.found = file->projectPath;
    }
    if (file && need >= Need::Hash) {
      Disk& disk = tree_.disk();
      const std::string path = tree_.diskPath(file->projectPath);
      const FileTime now = disk.now();
      if (const auto status = disk.status(path)) lookup.stamp = status->stamp.ifSettled(now);
      file->contents =
          reads ? disk.read(path) : Contents(disk.readRange(path, 0, longestLfsPointer));
      lookup.contents = reads ? hashOf(file->contents) : disk.hashOfFile(path);
    }
  } catch (Failure& failure) {
    // It counts as a file of unknown contents, so that the job runs again when it is mended.
    if (lookup.found.empty()) lookup.found = lookup.path;
    lookup.contents = Hash();
    lookup.stamp = {};
    addOnce(record_.lookups, std::move(lookup));
    failure.diagnostic.location = locate();
    throw;
  }
  if (file && need >= Need::Spelling && file->path != lookup.path &&
      composed(file->path) != composed(lookup.path)) {
    addOnce(record_.diagnostics, misspelt(lookup.path, file->path, locate()));
  }
  addOnce(record_.lookups, std::move(lookup));
  if (file) requireNoLfsPointer(file->contents, file->projectPath);
  return file;
}

}  // namespace kiln::pipeline
