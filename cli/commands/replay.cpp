#include <fmt/core.h>

#include "cli/printing/diagnostic_output.hpp"
#include "cli/printing/progress.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {
namespace {

struct ReplayFlags : ProjectFlags {
  std::string asset;
};

void printCommand(const ProgramCall& call) { print(stdout, call.describe() + '\n'); }

// The job may ask for other jobs' outputs one by one, and gets those that the last build left.
JobResult runAlone(const Task& task, const Job& job, const LastBuild& lastBuild,
                   const Project& project) {
  const LoadedProject& loaded = lastBuild.project();
  // It outlives this command, so that a printed program can be run again by hand.
  Surroundings surroundings{.scratchFolder = replayFolderOf(project.outputFolder),
                            .onProgram = printCommand,
                            .hasOtherJobs = true,
                            .luaMemory = project.luaMemory};
  SourceTree tree(systemDisk(), project.folder, loaded.workspace.roots);
  for (;;) {
    JobResult result = runJob(*task.type, job, Context(tree, surroundings));
    if (result.bytes || hasErrors(result.record.diagnostics)) return result;
    for (const Use& use : result.record.awaited())
      surroundings.outputs.push_back(lastBuild.outputFor(use));
  }
}

std::string describeResult(const Task& task, const JobResult& result, const LastBuild& lastBuild) {
  if (!task.makesFile) return fmt::format("{}: done\n", task.job.source);
  const std::string path = lastBuild.project().outputs.pathOf(task.key);
  const char* verdict = "there is no built file to compare them with";
  if (systemDisk().is(FileKind::File, path)) {
    verdict = systemDisk().read(path) == *result.bytes ? "the same as the built file"
                                                       : "not the same as the built file";
  }
  return fmt::format("{}: {} bytes, {}\n", task.key, result.bytes->size(), verdict);
}

ExitStatus replay(const Project& project, const ReplayFlags& flags) {
  Progress progress(Progress::Style::Silent);
  const SystemServices services(project.outputFolder, flags.runnerOptions(), progress);
  LastBuild lastBuild(project, services);
  const Task& task = *lastBuild.find(flags.asset).front();
  // The last build may have had flags that this call lacks.
  const auto lastRun = lastBuild.lastRunOf(task);
  const Job job = lastRun && project.settings.empty() ? lastRun->job : task.job;

  const Seconds timeout = flags.runnerOptions().timeout;
  const Watchdog watchdog(timeout, render(timeoutError({}, job.source, timeout), {}));
  const JobResult result = runAlone(task, job, lastBuild, project);
  const auto diagnostics = lastBuild.plan().toShow(result.record.diagnostics, task);
  printDiagnostics(diagnostics, {project.folder, true, meansMsvc(flags.diagnostics)});
  if (hasErrors(diagnostics)) return ExitStatus::Error;
  print(stdout, describeResult(task, result, lastBuild));
  return ExitStatus::Success;
}

}  // namespace

Command replayCommand() {
  const auto flags = std::make_shared<ReplayFlags>();
  Command command =
      projectCommand("replay", "Run one asset's job in this process, as the last build did", flags,
                     {{"ASSET", &flags->asset, "", "A source or a built file", true}},
                     [flags](const Project& project) { return replay(project, *flags); });
  std::erase_if(command.parameters, [](const Parameter& it) { return it.name == "--json"; });
  return command;
}

}  // namespace kiln::cli
