#pragma once

#include "cli/flags/job_flags.hpp"
#include "cli/printing/diagnostic_output.hpp"
#include "pipeline/engine/project.hpp"
#include "pipeline/engine/system_services.hpp"

namespace kiln::cli {

// The arguments of every command that works on a project.
struct ProjectFlags {
  ProjectArguments arguments;
  std::vector<std::string> targets;
  std::string format;
  std::vector<std::string> assignments;
  int workerCount = 0;
  std::string memory;
  LimitFlags limits;
  WarningFlags warnings;
  std::vector<std::string> caches;
  bool cacheIsReadOnly = false;
  bool verbose = false;
  bool json = false;
  std::string diagnostics;

  std::vector<Parameter> parameters();
  Project open() const;
  RunnerOptions runnerOptions() const;
  DiagnosticStyle styleFor(const Project& project) const {
    return {project.folder, verbose, meansMsvc(diagnostics)};
  }
};

// A command that takes these flags. What fails in `run` is shown with paths from the project.
Command projectCommand(std::string name, std::string summary, std::shared_ptr<ProjectFlags> flags,
                       std::vector<Parameter> ownParameters,
                       std::function<ExitStatus(const Project&)> run);

}  // namespace kiln::cli
