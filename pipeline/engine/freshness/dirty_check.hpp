#pragma once

#include <map>
#include <mutex>

#include "pipeline/engine/state/build_state.hpp"

namespace kiln::pipeline {

struct DirtyReason {
  std::string reason;         // Why the job must run; empty if it need not.
  bool learntStamps = false;  // Storing the run again would spare the next build some hashing.
};

// Asks a job's recorded questions again. Contents decide; a file's stamp only spares reading it.
// Several threads may use it at once.
class DirtyCheck {
 public:
  DirtyCheck(const BuildState& state, SourceTree& tree) : state_(state), tree_(tree) {}

  // Reads the last good run into `run`, and judges all of it but the outputs of other jobs that it
  // used. `outputPath` is empty for a job that makes no file.
  DirtyReason judge(std::string_view key, const Job& job, const std::string& outputPath, Run& run);

 private:
  std::string whatChanged(Run& run, const std::string& outputPath, DirtyReason& verdict);
  std::string whatChanged(Lookup& lookup, DirtyReason& verdict);
  // Nothing if there is no such file.
  std::optional<bool> holds(const std::string& path, Hash contents, FileStamp& stamp,
                            DirtyReason& verdict);
  Hash hashOfFile(const std::string& path, const FileStamp& settledStamp);

  const BuildState& state_;
  SourceTree& tree_;
  std::mutex mutex_;
  std::map<std::string, std::pair<FileStamp, Hash>> largeFiles_;  // Many jobs may share one.
};

}  // namespace kiln::pipeline
