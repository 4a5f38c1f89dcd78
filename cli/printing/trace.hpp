#pragma once

#include "cli/command.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/engine/workers/runner.hpp"

namespace kiln::cli {

// The jobs of a build in the Trace Event Format, for chrome://tracing and Perfetto.
class Trace {
 public:
  void add(const Job& job, const Timing& timing);
  // Writes the file, with the whole build until now as its first row.
  void write(const std::string& path) const;

 private:
  std::int64_t start_ = Timing::now();
  std::vector<std::int64_t> workers_;  // Their processes, in the order of the rows.
  Json events_ = Json::array();
};

}  // namespace kiln::cli
