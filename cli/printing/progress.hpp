#pragma once

#include <chrono>

#include "cli/flags/project_flags.hpp"
#include "cli/printing/trace.hpp"
#include "pipeline/base/text/json_type.hpp"
#include "pipeline/engine/build.hpp"

namespace kiln::cli {

// Shows a build as one line that changes on a terminal, and elsewhere as a line for each file.
class Progress final : public BuildObserver {
 public:
  enum class Style { Silent, Line, Files, FilesWithReasons };

  explicit Progress(Style style) : style_(style) {}
  explicit Progress(const ProjectFlags& flags);

  void waitingForAnotherBuild() override;
  void progress(std::size_t done, std::size_t total, std::string_view source) override;
  void ran(const Job& job, const Timing& timing) override {
    if (trace) trace->add(job, timing);
  }
  void built(std::string_view path, std::string_view reason, bool isFromCache) override;
  void removed(std::string_view path) override;

  // Call it before anything else is printed.
  void finish();

  std::optional<Trace> trace;  // Gets every job that runs.

 private:
  void flush();

  Style style_;
  std::string unprinted_;
  std::chrono::steady_clock::time_point nextDrawing_;
};

// A build's counts, for --json and for a person.
Json countsOf(const BuildReport& report);
std::string summaryOf(const BuildReport& report);

// Prints the diagnostics and then the summary, and gives the command's status.
ExitStatus conclude(const BuildReport& report, const Project& project, const ProjectFlags& flags,
                    std::string_view summary);
// Does the same with the build's counts as the summary.
ExitStatus conclude(const BuildReport& report, const Project& project, const ProjectFlags& flags);

}  // namespace kiln::cli
