#include <cmath>

#include <fmt/format.h>

#include "cli/printing/header_file.hpp"
#include "cli/printing/progress.hpp"
#include "pipeline/base/files/scratch_folder.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {
namespace {

struct BuildFlags : ProjectFlags {
  HeaderFlags header;
  std::string trace;
  std::string shard;
};

Shard shardOf(const BuildFlags& flags) {
  constexpr double most = 1e6;
  const auto parts = split(flags.shard, '/');
  const double number = parts.size() == 2 ? numberIn(parts[0]) : 0;
  const double count = numberIn(parts.back());
  if (!(number >= 1 && number <= count && count <= most) || number != std::floor(number) ||
      count != std::floor(count))
    fail({}, fmt::format("--shard cannot be '{}'", flags.shard), "give K/N, with K from 1 to N");
  const RunnerOptions options = flags.runnerOptions();
  if (options.caches.empty() || options.lastCacheIsReadOnly)
    fail({}, "a shard builds into a cache, and there is none to write", "add --cache DIR|URL");
  return {static_cast<unsigned>(number) - 1, static_cast<unsigned>(count)};
}

ExitStatus runBuild(const Project& project, const BuildFlags& flags) {
  const std::optional<HeaderFile> header = flags.header.file();
  Progress progress(flags);
  const SystemServices services(project.outputFolder, flags.runnerOptions(), progress);
  if (!flags.trace.empty()) progress.trace.emplace();
  BuildReport report = build(project, services);
  progress.finish();
  if (header && !project.shard && report.failed == 0 && !report.interrupted)
    report.failOn([&] { header->write(LastBuild(project, services).project()); });
  if (progress.trace) report.failOn([&] { progress.trace->write(flags.trace); });
  return conclude(report, project, flags);
}

// In a folder of its own, so that shards can share a checkout, and no job is skipped as up to date.
ExitStatus runShard(Project project, const BuildFlags& flags) {
  project.shard = checkingCall([&] { return shardOf(flags); });
  const ScratchFolder scratch;
  project.outputFolder = scratch.path();
  return runBuild(project, flags);
}

}  // namespace

Command buildCommand() {
  const auto flags = std::make_shared<BuildFlags>();
  std::vector<Parameter> own = flags->header.parameters();
  own.push_back({"--trace", &flags->trace, "FILE",
                 "Write when each job ran, for chrome://tracing or Perfetto"});
  own.push_back(
      {"--shard", &flags->shard, "K/N", "Build only the Kth of N shares, and only into the cache"});
  Command command = projectCommand(
      "build", "Build what has changed in a project", flags, own, [flags](const Project& project) {
        return flags->shard.empty() ? runBuild(project, *flags) : runShard(project, *flags);
      });
  command.takesSettings = true;
  return command;
}

}  // namespace kiln::cli
