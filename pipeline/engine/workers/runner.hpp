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

struct Request {
  Job job;
  bool makesFile = true;
  std::vector<ReadyOutput> outputs;
  bool followsOn = false;  // It is quick in the worker that ran the request before it.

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
  std::int64_t process = 0;  // Zero if no worker finished it.

  static std::int64_t now();
};

struct Response {
  JobRecord record;
  Hash output;
  std::uint64_t outputSize = 0;
  Timing timing;
  std::optional<std::int64_t> microsecondsSaved;  // Set if it came from a cache.
  std::string stagedFile;                         // In the temporary folder, ready to be renamed.
  std::string data;  // In place of the file, for a job that makes none.
};

// Some jobs to run, numbered from 0.
class Work {
 public:
  virtual ~Work() = default;

  virtual std::size_t size() const = 0;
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

  SourceTree tree_;
  std::string folder_;
  std::uint64_t luaMemory_;
  Memo memo_;
  std::size_t stagedCount_ = 0;
};

}  // namespace kiln::pipeline
