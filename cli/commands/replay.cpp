#include <fmt/format.h>

#include "cli/printing/diagnostic_output.hpp"
#include "cli/printing/progress.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {
namespace {

struct ReplayFlags : ProjectFlags {
  std::string asset;
};

void printCommand(const ProgramCall& call) { print(stdout, call.describe() + '\n'); }

// The job may ask for other jobs' outputs one by one, and gets those that the last build left. An
// import runs again, since it is what reads the job's source.
JobResult runAlone(const Task& task, const Job& job, const LastBuild& lastBuild,
                   const Project& project) {
  const LoadedProject& loaded = lastBuild.project();
  // It outlives this command, so that a printed program can be run again by hand.
  Surroundings surroundings{.scratchFolder = replayFolderOf(project.outputFolder),
                            .onProgram = printCommand,
                            .hasOtherJobs = true,
                            .luaMemory = project.luaMemory};
  SourceTree tree(systemDisk(), project.folder, loaded.workspace.roots);
  std::vector<Diagnostic> ofImports;
  for (;;) {
    JobResult result = runJob(*task.type, job, Context(tree, surroundings));
    if (std::vector<Diagnostic>& raised = result.record.diagnostics;
        result.bytes || hasErrors(raised)) {
      raised.insert(raised.begin(), ofImports.begin(), ofImports.end());
      return result;
    }
    for (const Use& use : result.record.awaited()) {
      if (use.wanted != Wanted::Parts) {
        surroundings.outputs.push_back(lastBuild.outputFor(use));
        continue;
      }
      const Job& import = use.producer.job;
      JobResult parts = runJob(builderOf(import), import, Context(tree, surroundings));
      if (!parts.bytes || hasErrors(parts.record.diagnostics)) return parts;
      std::ranges::move(parts.record.diagnostics, std::back_inserter(ofImports));
      const std::string path = joinPath(surroundings.scratchFolder,
                                        fmt::format("parts-{}", surroundings.outputs.size()));
      systemDisk().makeFolders(surroundings.scratchFolder);
      systemDisk().write(path, *parts.bytes);
      surroundings.outputs.push_back({import, Wanted::Parts, hashOf(*parts.bytes), path});
    }
  }
}

std::string describeResult(const Task& task, const JobResult& result, const LastBuild& lastBuild) {
  if (!task.makesFile) return fmt::format("{}: done\n", task.job.source);
  const std::string path = lastBuild.project().outputs.pathOf(task.key);
  const char* verdict = "there is no built file to compare them with";
  Disk& disk = systemDisk();
  const bool isCopy = !result.copiedFile.empty();
  const std::uint64_t size =
      isCopy ? disk.status(result.copiedFile).value().stamp.size : result.bytes->size();
  if (disk.is(FileKind::File, path)) {
    verdict = disk.hashOfFile(path) ==
                      (isCopy ? disk.hashOfFile(result.copiedFile) : hashOf(*result.bytes))
                  ? "the same as the built file"
                  : "not the same as the built file";
  }
  return fmt::format("{}: {} bytes, {}\n", task.key, size, verdict);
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
