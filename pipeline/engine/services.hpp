#pragma once

#include "pipeline/engine/state/store.hpp"
#include "pipeline/engine/workers/runner.hpp"

namespace kiln::pipeline {

// Hears how a build is going. Paths are below the output folder.
class BuildObserver {
 public:
  virtual ~BuildObserver() = default;

  virtual void waitingForAnotherBuild() {}
  // The total counts the jobs that have to run, as far as they are known yet.
  virtual void progress(std::size_t /*done*/, std::size_t /*total*/, std::string_view /*source*/) {}
  virtual void ran(const Job& /*job*/, const Timing& /*timing*/) {}
  virtual void built(std::string_view /*path*/, std::string_view /*reason*/, bool /*isFromCache*/) {
  }
  virtual void removed(std::string_view /*path*/) {}
};

// All that the engine asks of the world. Tests keep every part of it in memory.
struct Services {
  Disk& disk;
  Store& store;
  Runner& runner;
  BuildObserver& observer;
  std::uint64_t identity;
  unsigned threadCount = 1;
};

}  // namespace kiln::pipeline
