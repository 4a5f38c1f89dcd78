#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>

#include "cli/flags/project_flags.hpp"
#include "cli/printing/diagnostic_output.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/watchdog.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/builders/external/depfile.hpp"
#include "pipeline/builders/inspection.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

struct CookFlags {
  std::string type;
  std::string source;
  std::string output;
  std::vector<std::string> arguments;
  std::string target = nameOf(Target::OpenGl);
  std::string format;
  std::vector<std::string> roots;
  std::vector<std::string> assignments;
  LimitFlags limits;
  WarningFlags warnings;
  std::string depfile;
  std::string diagnostics;
};

Job jobOf(const AssetType& type, const CookFlags& flags) {
  Job job{std::string(type.name), {}, {}, targetNamed(flags.target)};
  const auto set = [&](std::string_view key, const std::string& value) {
    if (value.empty()) return;
    applyAssignment(job.settings, type.settings, fmt::format("{}={}", key, value), type.name);
  };
  // Some types have only one format.
  if (std::ranges::count(type.settings, &formatSetting) > 0) set(formatSetting.name, flags.format);
  set(argumentsName, join(flags.arguments, ","));
  job.settings.overrideWith(settingsOf(type, flags.assignments));
  return job;
}

// The file as a root holds it. One that no root holds adds its folder to them.
Source placeAmongRoots(const std::string& path, std::vector<std::string>& roots, Disk& disk) {
  const std::string folder = disk.realPath(std::string(folderOf(path)));
  for (std::uint32_t root = 0;; ++root) {
    if (root == roots.size()) roots.emplace_back(folderOf(path));
    if (const auto below = pathBelow(disk.realPath(roots[root]), folder)) {
      return {joinPath(*below, fileNameOf(path)), path, roots[root]};
    }
  }
}

// SOURCE is a file's path or, failing that, an asset path.
std::unique_ptr<SourceTree> treeFor(const CookFlags& flags, Job& job, Disk& disk) {
  std::vector<std::string> roots = flags.roots;
  for (const std::string& root : roots) requireFolder(root, {}, disk);
  std::optional<Source> source;
  if (disk.is(FileKind::File, flags.source)) {
    source = placeAmongRoots(flags.source, roots, disk);
    job.source = source->path;
  } else if (const auto path = tryAssetPath(flags.source); path && !roots.empty()) {
    job.source = *path;
  } else {
    const std::string written = withForwardSlashes(flags.source);
    roots = {std::string(folderOf(written))};
    job.source = fileNameOf(written);
  }
  auto tree = std::make_unique<SourceTree>(disk, "", std::move(roots));
  if (source) tree->pin(std::move(*source));
  return tree;
}

std::string depfileFor(const std::string& output, const JobRecord& record) {
  std::set<std::string> inputs;
  for (const Lookup& lookup : record.lookups) {
    if (!lookup.found.empty()) inputs.insert(lookup.found);
  }
  return formatDepfile(output, {inputs.begin(), inputs.end()});
}

bool isCookedFile(std::string_view contents) {
  return std::ranges::any_of(builtInTypes(), [&](const AssetType* type) {
    return type->inspector != nullptr && type->inspector->recognises(bytesOf(contents));
  });
}

void requireNoSource(const std::string& output, const JobRecord& record) {
  Disk& disk = systemDisk();
  const std::string path = disk.is(FileKind::File, output) ? disk.realPath(output) : "";
  for (const Lookup& lookup : record.lookups) {
    if (!path.empty() && !lookup.found.empty() && disk.realPath(lookup.found) == path) {
      fail({}, fmt::format("the output '{}' is one of the sources", output), "choose another");
    }
  }
}

// The files that go beside OUTPUT, by their paths.
using Companions = std::map<std::string, std::string>;

// Gives the job the path that OUTPUT will have in the game, as far as OUTPUT tells it.
void nameAfterOutput(const AssetType& type, Job& job, const std::string& output) {
  if (!type.readsOutputPath) return;
  const std::string path = '/' + tidyPath(withForwardSlashes(output));
  const std::string_view mark = "/data/";
  const std::size_t data = path.rfind(mark);
  job.settings.set(
      outputSetting.name,
      {data != std::string::npos ? path.substr(data + mark.size())
                                 : joinPath(folderOf(outputPathOf(type, job)), fileNameOf(path))});
}

// Their messages are added to the record.
Companions cookCompanions(const AssetType& type, JobRecord& record, const std::string& output,
                          SourceTree& tree, const Surroundings& surroundings) {
  Companions companions;
  for (const auto& [job, origin] : record.registrations) {
    if (job.type != type.name || !kindOf(type, job).isCompanion) continue;
    JobResult result = runJob(type, job, Context(tree, surroundings));
    std::ranges::move(result.record.diagnostics, std::back_inserter(record.diagnostics));
    if (!result.bytes) break;
    companions[joinPath(folderOf(output), fileNameOf(outputPathOf(type, job)))] =
        std::move(*result.bytes);
  }
  return companions;
}

// Writes no file if one of them is refused.
void writeOutputs(const CookFlags& flags, const JobResult& result, const Companions& companions) {
  const OwnKind cooked{"a file", isCookedFile};
  std::deque<NamedOutput> outputs;
  for (const auto& [path, bytes] : companions) {
    requireNoSource(path, result.record);
    outputs.emplace_back(path, bytes, cooked);
  }
  requireNoSource(flags.output, result.record);
  outputs.emplace_back(flags.output, *result.bytes, cooked, result.copiedFile);
  if (!flags.depfile.empty()) {
    Disk& disk = systemDisk();
    if (disk.realPathSoFar(flags.depfile) == disk.realPathSoFar(flags.output))
      fail({}, fmt::format("'{}' is both the output and the depfile", flags.output));
    requireNoSource(flags.depfile, result.record);
    NamedOutput(flags.depfile, depfileFor(flags.output, result.record), {"a depfile", isOwnDepfile})
        .write();
  }
  for (const NamedOutput& output : outputs) output.write();
}

ExitStatus cook(const CookFlags& flags) {
  const AssetType& type = *checkingCall([&] { return &typeNamed(flags.type); });
  Job job = checkingCall([&] { return jobOf(type, flags); });
  const Seconds timeout = flags.limits.time();
  Memo memo;
  const Surroundings surroundings{.memo = &memo, .luaMemory = flags.limits.memory()};
  const DiagnosticStyle style{{}, true, meansMsvc(flags.diagnostics)};
  const auto tree = treeFor(flags, job, systemDisk());

  nameAfterOutput(type, job, flags.output);

  const Words warningPolicy = flags.warnings.policy();
  Companions companions;
  JobResult result = [&] {
    const Watchdog watchdog(timeout,
                            styled(timeoutError({flags.source}, job.source, timeout), style));
    JobResult own = runJob(type, job, Context(*tree, surroundings));
    if (own.bytes) companions = cookCompanions(type, own.record, flags.output, *tree, surroundings);
    return own;
  }();
  applyWarningPolicy(warningPolicy, result.record.diagnostics);
  printDiagnostics(result.record.diagnostics, style);
  if (hasErrors(result.record.diagnostics)) return ExitStatus::Error;
  writeOutputs(flags, result, companions);
  return ExitStatus::Success;
}

}  // namespace

Command cookCommand() {
  const auto flags = std::make_shared<CookFlags>();
  Command command{
      "cook",
      "Run one builder on one file, in this process and with no manifest",
      {{"TYPE", &flags->type, "", join(typeNames(), ", "), true},
       {"SOURCE", &flags->source, "", "The file to cook", true},
       {"OUTPUT", &flags->output, "", "The file to write", true},
       {"ARGUMENT", &flags->arguments, "", "For a shader, its stage: vertex, fragment or compute"},
       {"--target", &flags->target, "T", join(targetNames(), ", ")},
       {"--format", &flags->format, "F", "native or classic"},
       {"--root", &flags->roots, "DIR", "Search here; by default in the source's folder"},
       {"--set", &flags->assignments, "KEY=VALUE", "A setting of the type"},
       flags->warnings.parameter(),
       {"--depfile", &flags->depfile, "FILE",
        "Write the files that it read as a rule for Make or Ninja"},
       diagnosticsParameter(flags->diagnostics)},
      [flags] { return cook(*flags); },
      true};
  std::ranges::move(flags->limits.parameters(), std::back_inserter(command.parameters));
  return command;
}

}  // namespace kiln::cli
