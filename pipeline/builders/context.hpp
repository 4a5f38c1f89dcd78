#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "pipeline/base/system/process.hpp"
#include "pipeline/builders/job_record.hpp"
#include "pipeline/builders/memo.hpp"
#include "pipeline/script/script_host.hpp"

namespace kiln::pipeline {

struct AssetType;

extern const Warning letterCaseWarning;
Diagnostic misspelt(std::string_view written, std::string_view real, Location where);

// Ends a job that needs an output which is not built yet. It is run again when that is.
struct NotReady : std::exception {};

// The file or the summary of a job that another has asked for.
struct ReadyOutput {
  Job job;  // As it was asked for.
  std::string path;
  std::optional<Summary> summary;  // In place of the path.

  bool serves(const Use& use) const {
    return job == use.producer.job && summary.has_value() == use.isOfSummary;
  }
};

// What a job gets from the build that runs it. `kiln cook` gives only the last.
struct Surroundings {
  std::vector<ReadyOutput> outputs;
  std::string scratchFolder;  // For this job alone. It need not exist.
  std::function<void(const ProgramCall&)> onProgram;
  Memo* memo = nullptr;
  bool hasOtherJobs = false;
  std::uint64_t luaMemory = defaultLuaMemory;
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
  // Any other question.
  std::optional<SourceFile> lookUp(Lookup lookup, bool readContents, const Location& where);
  std::vector<std::string> glob(std::string_view pattern);

  // Asks about the job's target. A job that shares its run among targets asks in no other way.
  bool targetHas(const Job& job, Trait trait) {
    record_.askedTraits |= static_cast<std::uint8_t>(trait);
    return targetInfo(job.target).has(trait);
  }

  void registerJob(Job job, Location origin);
  // Registers the jobs too. Throws NotReady until all have been built.
  std::vector<Contents> outputsOf(std::vector<Job> jobs, const Location& origin);
  // Likewise for one job, but one that fails does not fail this job. Outside a build, every other
  // has failed.
  Summary summaryOf(Job job, Location origin);
  // For a builder that cannot do without it: fails if that job does. Outside a build it runs here.
  Summary requiredSummaryOf(const AssetType& type, Job job, const Location& origin);
  void summarize(std::string bytes) { record_.summary = std::move(bytes); }
  void count(std::uint64_t things) { record_.count = things; }

  void report(Diagnostic diagnostic) override;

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
  // Null if it is not ready.
  const ReadyOutput* use(Use wanted);
  template <typename Item>
  void addOnce(std::vector<Item>& items, Item item);

  SourceTree& tree_;
  Surroundings surroundings_;
  JobRecord record_;
  std::unordered_set<std::string> recorded_;  // What addOnce has added.
  std::size_t remarkBytes_ = 0;
  bool hasLeftOutRemarks_ = false;
  std::size_t nextOutput_ = 0;  // A job mostly asks in the order that it is given them.
};

}  // namespace kiln::pipeline
