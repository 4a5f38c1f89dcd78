#include <fmt/format.h>

#include "cli/printing/progress.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"
#include "pipeline/engine/output/pack_writer.hpp"

namespace kiln::cli {
namespace {

struct WrittenPack {
  std::string path;
  std::size_t entryCount;
  std::uint64_t size;
};

// Only what the project builds goes in, whatever else the folder holds.
std::vector<WrittenPack> writePacks(const Project& project, const Services& services,
                                    bool compresses) {
  LastBuild lastBuild(project, services);
  OutputFolder& outputs = lastBuild.outputs();
  for (const Target target : lastBuild.plan().targets())
    requireReplaceable(outputs.packPathOf(target), packKind, services.disk);
  services.disk.makeFolders(outputs.temporaryFolder());
  const std::string temporary = joinPath(outputs.temporaryFolder(), packName);
  std::vector<WrittenPack> packs;
  for (const Target target : lastBuild.plan().targets()) {
    PackOrder order{outputs.pathOf(nameOf(target)), {}, target, compresses};
    for (const Task& task : lastBuild.plan().tasks()) {
      if (task.makesFile && task.job.target == target) order.paths.emplace_back(task.runTimePath());
    }
    packs.push_back(
        {outputs.packPathOf(target), order.paths.size(), writePack(std::move(order), temporary)});
    outputs.publishPack(temporary, target);
  }
  return packs;
}

ExitStatus runPack(const Project& project, const ProjectFlags& flags, bool compresses) {
  Progress progress(flags);
  const SystemServices services(project.outputFolder, flags.runnerOptions(), progress);
  const BuildReport report = build(project, services);
  progress.finish();
  const bool isWhole = report.failed == 0 && !report.interrupted;
  std::string summary = summaryOf(report) + (isWhole ? "" : ", so no pack is written");
  Json packs = Json::array();
  for (const auto& [path, count, size] :
       isWhole ? writePacks(project, services, compresses) : std::vector<WrittenPack>()) {
    packs.push_back(Json{{"path", path}, {"entry_count", count}, {"size", size}});
    summary +=
        fmt::format("\n{}: {}, {} bytes", printable(path), counted(count, "file", "files"), size);
  }
  return conclude(
      report, project, flags,
      flags.json ? jsonText(withFields(countsOf(report), {{"packs", packs}})) : summary);
}

}  // namespace

Command packCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  const auto compresses = std::make_shared<bool>();
  Command command = projectCommand("pack", "Build, and put each target's assets in one file", flags,
                                   {}, [flags, compresses](const Project& project) {
                                     return runPack(project, *flags, *compresses);
                                   });
  command.parameters.push_back({"--compress", compresses.get(), "",
                                "Store each file with zstd, where that makes it smaller"});
  return command;
}

}  // namespace kiln::cli
