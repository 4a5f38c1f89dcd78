#pragma once

#include <map>
#include <mutex>

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

// Decides whether what a job once took from another job is still the same. The build's state and a
// cache both ask it. Several threads may use it at once.
class UseCheck {
 public:
  explicit UseCheck(Disk& disk) : disk_(disk) {}

  // An import may have changed while the parts that the job read have not. The use then learns the
  // import's new hash, which spares the next build from opening it.
  bool holds(Use& use, const ReadyOutput& now);

 private:
  Disk& disk_;
  std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, PartsFile> imports_;  // By their hashes.
};

}  // namespace kiln::pipeline
