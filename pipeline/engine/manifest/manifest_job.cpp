#include "pipeline/engine/manifest/manifest_job.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/freshness/dirty_check.hpp"
#include "pipeline/engine/manifest/manifest_reader.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"

namespace kiln::pipeline {
namespace {

class OneJob final : public Work {
 public:
  OneJob(Job job, BuildObserver& observer) : job_(std::move(job)), observer_(observer) {}

  std::size_t supply(bool /*isStarved*/) override { return 1; }
  Request request(std::size_t /*index*/) const override { return {job_, false}; }
  void finish(std::size_t /*index*/, Response finished) override { response = std::move(finished); }

  void tick(std::size_t /*running*/) override { observer_.progress(0, 1, job_.source); }

  Response response;

 private:
  Job job_;
  BuildObserver& observer_;
};

Run runIfChanged(const Project& project, const std::string& temporaryFolder, BuildState& state,
                 const Services& services) {
  const Job job{std::string(manifestType.name), project.manifest};
  SourceTree tree(services.disk, project.folder, project.roots);
  Run run;
  const DirtyReason verdict = DirtyCheck(state, tree).judge(manifestKey, job, {}, run);
  if (!verdict.reason.empty()) {
    OneJob work(job, services.observer);
    services.runner.run({project.folder, project.roots, temporaryFolder, project.luaMemory}, work);
    run = {.job = job,
           .reason = verdict.reason,
           .record = std::move(work.response.record),
           .data = std::move(work.response.data)};
  }
  const bool isNews = !verdict.reason.empty() || verdict.learntStamps;
  if (isNews && !hasErrors(run.record.diagnostics)) state.put(manifestKey, run);
  return run;
}

// As the disk spells it, as far as it is there.
std::string realSpelling(const std::string& root, const Project& project, Disk& disk) {
  std::string spelt = root.starts_with('/') ? "/" : "";
  for (const std::string_view name : split(root, '/')) {
    std::vector<std::string> matches;
    for (const FolderEntry& entry : disk.list(joinPath(project.folder, spelt))) {
      if (isSameName(entry.name, name)) matches.push_back(entry.name);
    }
    spelt = joinPath(spelt, matches.size() == 1 ? std::string_view(matches[0]) : name);
  }
  return spelt;
}

void addRoots(ManifestResult& result, const Project& project, Disk& disk) {
  bool hasAll = true;
  for (const auto& [written, location] : result.manifest->roots) {
    std::string root = written;
    if (!disk.is(FileKind::Folder, joinPath(project.folder, root))) {
      root = realSpelling(written, project, disk);
      const std::string path = joinPath(project.folder, root);
      hasAll &= disk.is(FileKind::Folder, path);
      result.diagnostics.push_back(disk.is(FileKind::Folder, path)
                                       ? misspelt(written, root, location)
                                       : missingRoot(path, location));
    }
    result.roots.push_back(std::move(root));
  }
  if (!hasAll) result.manifest.reset();
}

}  // namespace

const AssetType manifestType{.name = ".manifest",
                             .main = {.build = [](const Job& job, Context& context) {
                               return toWire(readManifest(job.source, context));
                             }}};

ManifestResult loadManifest(const Project& project, const std::string& temporaryFolder,
                            BuildState& state, const Services& services) {
  if (project.manifest.empty()) return {Manifest{.warnings = project.warnings}, project.roots};
  Run run = runIfChanged(project, temporaryFolder, state, services);
  ManifestResult result{.roots = project.roots,
                        .diagnostics = std::move(run.record.diagnostics),
                        .lookups = std::move(run.record.lookups)};
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.location.path.empty()) diagnostic.location = {project.manifest, 1, 1};
  }
  if (run.data.empty()) return result;
  result.manifest = fromWire<Manifest>(run.data);
  std::ranges::copy(project.warnings, std::back_inserter(result.manifest->warnings));
  addRoots(result, project, services.disk);
  return result;
}

}  // namespace kiln::pipeline
