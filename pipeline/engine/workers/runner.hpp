#pragma once

#include <algorithm>
#include <memory>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

// Where jobs run.
struct Workspace {
  std::string projectFolder;
  std::vector<std::string> roots;
  std::string temporaryFolder;
  std::uint64_t luaMemory = defaultLuaMemory;

  bool operator==(const Workspace&) const = default;
};

// The finished run of another job, which gives the same bytes as the job that is asked for.
struct SharedRun {
  std::string path;  // Where the other job's file is on the disk.
  Hash output;
  JobRecord record;  // The record as the job that is asked for would have left it.
};

struct Request {
  Job job;
  bool makesFile = true;  // A built file, or a file of parts.
  std::vector<ReadyOutput> outputs;
  std::optional<SharedRun> sharedRun;

  // The runner sets the rest.
  bool followsOn = false;  // It is quick in the worker that ran the request before it.
  unsigned threadCount = 1;
  std::uint64_t memory = UINT64_MAX;  // A job that needs more stops, and says how much.

  bool lacks(const Use& use) const {
    return std::ranges::none_of(outputs,
                                [&](const ReadyOutput& ready) { return ready.serves(use); });
  }
};

// When and where a job ran. Its times are microseconds of the steady clock, which all of a
// machine's processes share.
struct Timing {
  std::int64_t start = 0;
  std::int64_t duration = 0;
  std::int64_t process = 0;  // The worker's process id, or 0 if no worker finished the job.

  static std::int64_t now();
};

struct Response {
  JobRecord record;
  Hash output;
  std::uint64_t outputSize = 0;
  Timing timing;
  std::optional<std::int64_t> microsecondsSaved;  // Set if it came from a cache.
  std::string stagedFile;          // The job's file in the temporary folder, ready to be renamed.
  std::string data;                // What the builder returned, if the job makes no file.
  std::uint64_t neededMemory = 0;  // Set if the job stopped since Request::memory was less.
  bool isLargeCopy = false;        // The file is a copy, which was never held in memory.
  bool isShared = false;           // The file came from Request::sharedRun.
};

// What a runner needs in order to choose the next job.
struct Demand {
  std::int64_t chain = 0;  // Estimated microseconds of the job and of those that wait for it.
  // Unless this is 0, jobs with the same number are quicker in one worker.
  std::uint64_t affinity = 0;
  bool usesThreads = false;
};

// Jobs to run, numbered from 0. More become ready as others finish.
class Work {
 public:
  virtual ~Work() = default;

  // Returns how many jobs have become ready so far. `isStarved` says that a worker has nothing to
  // do. If every job has finished and this gives no new one, the work is done.
  virtual std::size_t supply(bool isStarved) = 0;
  virtual Demand demandOf(std::size_t /*index*/) const { return {}; }
  virtual Request request(std::size_t index) const = 0;
  // Called once for each, in any order.
  virtual void finish(std::size_t index, Response response) = 0;
  // Called often while jobs run, with the index of one that is running.
  virtual void tick(std::size_t /*running*/) {}
};

// The user pressed Ctrl-C.
struct Interrupted : std::exception {};

// Whatever a job does, it comes back as a Response.
class Runner {
 public:
  virtual ~Runner() = default;

  // Nothing is running any more when this returns or throws.
  virtual void run(const Workspace& workspace, Work& work) = 0;
  // Call it between two builds, since it may remember what folders hold.
  virtual void refresh() {}
  // Call it at the end of a build. It finishes what it does on the side, and says how that went.
  virtual std::vector<Diagnostic> conclude() { return {}; }
};

// Runs requests in this process, one after another. Each worker has one.
class Server {
 public:
  // `name` is one that no other server of the build has.
  Server(const Workspace& workspace, std::string_view name, Disk& disk);

  Response serve(Request request);

 private:
  Response respondTo(Request request);
  // Returns nothing if the other job's file has been altered.
  std::optional<JobResult> copySharedRun(Request& request, const JobKind& kind);
  void stage(const JobResult& result, Response& response);

  SourceTree tree_;
  std::string folder_;
  std::uint64_t luaMemory_;
  Memo memo_;
  std::size_t stagedCount_ = 0;
};

}  // namespace kiln::pipeline
