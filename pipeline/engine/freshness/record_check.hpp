// The one rule for what is up to date: a run holds if every question in its record gets the same
// answer now. The other files here, and the cache, only find records for the rule or spare it work:
//
//   dirty_check.hpp         gives it a task's last run, from the build's state
//   ../cache/checkout.hpp   gives it another machine's run, in this checkout's paths
//   snapshot.hpp            keeps the disk's answers from a build in which every task passed
//   read_index.hpp          tells a watch which tasks asked about a file
#pragma once

#include <map>
#include <mutex>

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

struct DirtyReason {
  std::string reason;         // Why the job must run; empty if it need not.
  bool learntStamps = false;  // Storing the run again would spare the next build some hashing.
};

// Repeats each read, look-up and listing of a run. Contents decide, and a file's stamp only spares
// reading it. Several threads may use it at once.
class RecordCheck {
 public:
  using HashOfFile = std::function<Hash(const std::string& path)>;

  // Give `hashOfFile` if the caller reads the files anyway.
  explicit RecordCheck(SourceTree& tree, HashOfFile hashOfFile = {})
      : tree_(tree), hashOfFile_(std::move(hashOfFile)) {}

  // Checks all of a record but its uses, and updates its stamps. What goes wrong on the disk is a
  // Failure.
  DirtyReason check(JobRecord& record);

  // Whether what a job took from another job is still the same. An import may have changed while
  // the parts that the job read have not. The use then learns the import's new hash, which spares
  // the next build a look.
  bool holds(Use& use, const ReadyOutput& now);

  // Whether the file has these contents. Returns nothing if there is no such file.
  std::optional<bool> holds(const std::string& path, Hash contents, FileStamp& stamp,
                            DirtyReason& verdict);

 private:
  std::string whatChanged(Lookup& lookup, DirtyReason& verdict);
  Hash hashOfFile(const std::string& path, const FileStamp& settledStamp);

  SourceTree& tree_;
  HashOfFile hashOfFile_;
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, Hash>> largeFiles_;  // Many jobs may share one.
  // The last version of each file of parts that was opened, with its hash, by its path.
  std::map<std::string, std::pair<Hash, PartsFile>> imports_;
};

}  // namespace kiln::pipeline
