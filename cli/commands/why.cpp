#include <algorithm>

#include <fmt/format.h>

#include "cli/printing/progress.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {
namespace {

struct WhyFlags : ProjectFlags {
  std::string asset;
};

// The job that only names a user's asset is not worth a line of its own.
bool onlyNames(const Task* asker, const Task& task) {
  return asker != nullptr && !asker->makesFile &&
         equalIgnoringCase(asker->job.source, task.job.source);
}

// Each as a chain that ends in the manifest.
void addAskers(const Task& task, const Plan& plan, const Project& project,
               std::vector<std::string>& lines) {
  const auto place = [&](const Asker& asker) {
    Location location = plan.locationOf(asker);
    location.path = tidyPath(joinPath(project.folder, location.path));
    return toString(location);
  };
  std::vector<Asker> askers = task.askers();
  const auto isHelper = [](const Asker& asker) {
    return asker.task != nullptr && asker.task->isHelper();
  };
  if (!std::ranges::all_of(askers, isHelper)) std::erase_if(askers, isHelper);
  for (const Asker& first : askers) {
    if (onlyNames(first.task, task)) {
      addAskers(*first.task, plan, project, lines);
      continue;
    }
    std::string line;
    const Asker* asker = &first;
    for (; asker->task != nullptr; asker = &asker->task->asker) {
      const std::string step = fmt::format("{} ({}), for ", asker->task->job.source, place(*asker));
      if (!line.ends_with(step)) line += step;  // A check has the place of what it checks.
      if (onlyNames(asker->task->asker.task, *asker->task)) asker = &asker->task->asker;
    }
    line += fmt::format("the manifest ({})", place(*asker));
    if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
  }
}

Json explain(const Task& task, const LastBuild& lastBuild, const Project& project) {
  Json facts;
  if (task.makesFile) facts["output"] = task.key;
  facts.update({{"source", task.job.source}, {"type", task.job.type}});
  const auto run = lastBuild.wholeRunOf(task);
  facts["last_run"] = !run ? "never" : lastBuild.hasFailed(task) ? "failed" : "succeeded";
  if (run) {
    std::vector<std::string> inputs;
    for (const Lookup& lookup : run->record.lookups) {
      if (lookup.contents) inputs.push_back(lookup.found);
    }
    for (const Use& use : run->record.uses) {
      if (const auto key = lastBuild.plan().keyOf(use.producer); key && use.wanted == Wanted::File)
        inputs.push_back(*key);
    }
    facts.update({{"because", run->reason}, {"read", Json(inputs)}});
  }
  std::vector<std::string> askers;
  addAskers(task, lastBuild.plan(), project, askers);
  facts["asked_for_by"] = askers;
  return facts;
}

ExitStatus why(const Project& project, const WhyFlags& flags) {
  Progress progress(Progress::Style::Silent);
  const SystemServices services(project.outputFolder, flags.runnerOptions(), progress);
  LastBuild lastBuild(project, services);
  Json all = Json::array();
  std::vector<std::string> tables;
  for (const Task* task : lastBuild.find(flags.asset)) {
    const Json facts = explain(*task, lastBuild, project);
    all.push_back(facts);
    tables.push_back(tableText(facts));
  }
  print(stdout, flags.json ? jsonText(Json{{"jobs", all}}) + '\n' : join(tables, "\n"));
  return ExitStatus::Success;
}

}  // namespace

Command whyCommand() {
  const auto flags = std::make_shared<WhyFlags>();
  return projectCommand("why", "Say what last made an asset's job run, and who asked for it", flags,
                        {{"ASSET", &flags->asset, "", "A source or a built file", true}},
                        [flags](const Project& project) { return why(project, *flags); });
}

}  // namespace kiln::cli
