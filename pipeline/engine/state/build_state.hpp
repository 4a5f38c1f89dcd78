#pragma once

// What earlier builds did, by the key of each task. The keys are:
//
//   TARGET/data/PATH   the last good run of the job that makes this file. That the key is there
//                      also says that the file is Kiln's, so it is committed before the file
//                      appears
//   TARGET/jobs/...    likewise for a job that makes no file
//   !KEY               the last run of that task, if it failed
//   TARGET             a note of whose the target's folder is; see output/target_folder.hpp
//   manifest           the last good run of the manifest
//   snapshot           see snapshot.hpp
//   revision           changes with every commit
//
// A value is a checksum over it and its key, the identity of the Kiln that wrote it, and a Run.
// Only that Kiln reads the Run, so its layout is free to change; the keys, those two fields and the
// job's type and source, which come next, are not. A note has the identity 0, and in place of the
// Run some text that every Kiln can read.

#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "pipeline/builders/job_record.hpp"
#include "pipeline/engine/state/store.hpp"

namespace kiln::pipeline {

struct Run {
  Job job;
  std::string reason;  // Why it ran.
  JobRecord record;
  Hash output;
  std::uint64_t outputSize = 0;
  std::int64_t microseconds = 0;
  FileStamp outputStamp;
  std::string data;  // What a job that makes no file returned.
};

inline constexpr std::string_view manifestKey = "manifest";
std::string failureKeyOf(std::string_view key);

class BuildState {
 public:
  enum class Found { Nothing, FromAnotherKiln, Run };

  // Keeps what it can of a damaged store.
  BuildState(Store& store, std::uint64_t identity);

  // Reads one run without loading the rest.
  static std::optional<Run> readAlone(Store& store, std::string_view key, std::uint64_t identity);

  // Several threads may read at once.
  Found read(std::string_view key, Run& run) const;
  Summary summaryOf(std::string_view key, bool hasFailed) const;
  // The source of the key's job, whichever Kiln ran it. Empty if there is no such run.
  std::string sourceOf(std::string_view key) const;
  // Returns an empty string if the key has no note.
  std::string_view note(std::string_view key) const;
  bool has(std::string_view key) const { return rows_.contains(key); }
  // Returns all keys, in no order. The views last as long as the state does.
  std::vector<std::string_view> keys() const;

  // Returns false if another build has changed the store since this one read or wrote it.
  bool isCurrent() const;

  // These three changes reach the store at the next commit.
  void put(std::string_view key, const Run& run);
  void putNote(std::string_view key, std::string_view text);
  void erase(std::string_view key);
  void commit();

 private:
  // `value` starts with room for the checksum.
  void putValue(std::string_view key, std::string value);
  std::string_view revision() const;
  std::string_view keep(std::string_view bytes);
  void rewriteStore();

  Store& store_;
  std::uint64_t identity_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<std::string_view, std::string_view> rows_{&memory_};
  std::vector<Store::Change> changes_;
};

}  // namespace kiln::pipeline
