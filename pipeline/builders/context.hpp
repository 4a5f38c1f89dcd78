#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "pipeline/base/system/process.hpp"
#include "pipeline/builders/job_record.hpp"
#include "pipeline/builders/memo.hpp"
#include "pipeline/builders/parts.hpp"
#include "pipeline/script/script_host.hpp"

namespace kiln::pipeline {

struct AssetType;

extern const Warning letterCaseWarning;
Diagnostic misspelt(std::string_view written, std::string_view real, Location where);

// Ends a job that needs another job's result, or more memory. The job is run again when it can
// have that, so no worker ever waits.
struct NotReady : std::exception {};

// The answer to one Use.
struct ReadyOutput {
  Job job;  // The other job, as this one asked for it.
  Wanted wanted = Wanted::File;
  Hash contents;
  std::string path;  // Where the built file or the file of parts is on the disk.
  Summary summary;

  bool serves(const Use& use) const { return wanted == use.wanted && job == use.producer.job; }
};

// What a job gets from whoever runs it. `kiln cook` sets only memo and luaMemory. With the other
// members at their defaults there are no other jobs, so a builder does in this process what it
// cannot do without.
struct Surroundings {
  std::vector<ReadyOutput> outputs;
  std::string scratchFolder;                          // For this job alone. It need not exist.
  std::function<void(const ProgramCall&)> onProgram;  // Hears of each program before it starts.
  Memo* memo = nullptr;
  bool hasOtherJobs = false;
  std::uint64_t luaMemory = defaultLuaMemory;
  // Says whether the job may take so many bytes now. If it is not set, the job always may.
  std::function<bool(std::uint64_t)> grantsMemory;
};

// A builder's only way to the world. It records every question and answer, so a builder cannot
// forget a dependency. `where` is always the place that names the file; leave it empty for the
// job's own source, whose place is in the manifest.
class Context final : public ScriptHost {
 public:
  explicit Context(SourceTree& tree, Surroundings surroundings = {})
      : tree_(tree), surroundings_(std::move(surroundings)) {}

  SourceFile read(std::string_view assetPath, const Location& where = {});
  std::optional<SourceFile> tryRead(std::string_view assetPath, const Location& where) override;
  // Looks only in the folder of `neighbour`, in its root.
  std::optional<SourceFile> tryReadBeside(const Source& neighbour, std::string_view relativePath,
                                          const Location& where);
  // Depends on where the file is, and not on what it holds.
  Source find(std::string_view assetPath, const Location& where);
  // Does the same where the place is costly to work out. It calls `locate` only for a message.
  Source findAt(std::string_view assetPath, const std::function<Location()>& locate);
  // Whether there is such a file, in any letter case.
  bool has(std::string_view assetPath);
  // Any other question.
  std::optional<SourceFile> lookUp(Lookup lookup, bool readContents, const Location& where);
  // Depends on what a file of any size holds, and gives only its place.
  Source dependOn(std::string_view assetPath);
  // Returns what a builder should return to have a file as its output. A large one is left on the
  // disk, to be copied in pieces.
  std::string copyOfSource(std::string_view assetPath);
  std::string copyOfFile(const std::string& diskPath);
  const std::string& copiedFile() const { return copiedFile_; }
  std::vector<std::string> glob(std::string_view pattern);

  // Asks about the job's target. A job that shares its run among targets asks in no other way.
  bool targetHas(const Job& job, Trait trait) {
    record_.askedTraits |= static_cast<std::uint8_t>(trait);
    return targetInfo(job.target).has(trait);
  }

  void registerJob(Job job, Location origin);
  // Registers the jobs too. Throws NotReady until all have been built.
  std::vector<Contents> outputsOf(std::vector<Job> jobs, const Location& origin);
  // Likewise for summaries, but a job that fails does not fail this one. Outside a build, every
  // other job counts as failed.
  std::vector<Summary> summariesOf(std::vector<Job> jobs, const Location& origin);
  Summary summaryOf(Job job, const Location& origin) {
    return summariesOf({std::move(job)}, origin)[0];
  }
  // Throws NotReady until the import has run, and then returns a function that reads a part by its
  // name.
  std::function<Contents(const std::string&)> partsOf(Job import);
  // Does the same, but outside a build it runs the import in this process.
  std::function<Contents(const std::string&)> requiredPartsOf(const AssetType& type, Job import);
  // Returns a summary that the builder cannot do without, and fails if the other job does. Outside
  // a build, that job runs in this process.
  Summary requiredSummaryOf(const AssetType& type, Job job, const Location& origin);
  void summarize(std::string bytes) { record_.summary = std::move(bytes); }
  void count(std::uint64_t things) { record_.count = things; }

  void report(Diagnostic diagnostic) override;

  // Call it before spending much memory. Throws NotReady if large jobs leave too little for now.
  void reserveMemory(std::uint64_t bytes) const;

  // Runs a step once in a worker, for all jobs that give the same key. The others get its result
  // and all that it recorded. The key must cover everything but look-ups that the step depends on.
  std::string sharedStep(Hash key, const std::function<std::string()>& step);
  // Does what sharedStep does, for a step that does not use the context.
  template <typename Compute>
  auto remembered(Hash key, Compute compute) {
    Memo own;
    return (surroundings_.memo != nullptr ? *surroundings_.memo : own).get(key, compute);
  }

  // For a builder that has another program read its files: what changed since that started may not
  // be what it saw, so the job will run again.
  void distrustRacyReads(FileTime start);
  const Surroundings& surroundings() const { return surroundings_; }
  std::string absolutePath(std::string_view projectPath) const;

  std::string describeRoots() const override { return tree_.describeRoots(); }
  std::uint64_t luaMemory() const override { return surroundings_.luaMemory; }
  [[noreturn]] void failNotFound(std::string_view assetPath, const Location& where) const;

  JobRecord takeRecord() { return std::move(record_); }

 private:
  // How much of a file a question needs. Each depends on all that the one before it does.
  enum class Need : std::uint8_t { Presence, Spelling, Hash, Bytes };
  std::optional<SourceFile> ask(Lookup lookup, Need need, const std::function<Location()>& locate);
  // Records the use, and returns its answer, or null if that is not ready.
  const ReadyOutput* use(Use wanted);
  template <typename Item>
  void addOnce(std::vector<Item>& items, Item item);

  SourceTree& tree_;
  Surroundings surroundings_;
  JobRecord record_;
  std::string copiedFile_;
  std::unordered_set<std::string> recorded_;  // What addOnce has added.
  std::size_t remarkBytes_ = 0;
  bool hasLeftOutRemarks_ = false;
  std::size_t nextOutput_ = 0;  // A job mostly asks in the order that it is given them.
};

}  // namespace kiln::pipeline
