#include "pipeline/engine/cache/cache_entry.hpp"

#include <algorithm>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/manifest/wire_formats.hpp"

namespace kiln::pipeline {

// clang-format off
template <typename Wire> void fields(Wire& wire, CachedQuestion& it) { wire(it.kind, it.place, it.path, it.onlyRoot, it.foundPath, it.foundRoot, it.hash, it.digest); }
template <typename Wire> void fields(Wire& wire, CachedRun& it) { wire(it.questions, it.roots, it.record, it.file, it.fileSize, it.microseconds); }
// clang-format on

namespace {

constexpr std::size_t mostRuns = 16;

Digest sealOf(const Digest& key, std::string_view body) {
  return sha256Of(toWire(key).append(body));
}

bool isAssetPath(const std::string& path) { return tryAssetPath(path) == path; }

bool isSound(const CachedQuestion& question) {
  if (question.kind > CachedQuestion::Kind::Glob) return false;
  if (question.place == Lookup::Place::Roots) return isAssetPath(question.path);
  if (question.kind == CachedQuestion::Kind::Glob) return false;
  if (question.place == Lookup::Place::Library) return question.path == fileNameOf(question.path);
  return question.place == Lookup::Place::Program ||
         (question.place == Lookup::Place::Disk && !isAbsolute(question.path));
}

bool isSound(const Job& job) {
  if ((job.target != noTarget && std::ranges::count(allTargets, job.target) == 0) ||
      !isAssetPath(job.source) || startsProgram(job))
    return false;
  const Words* output = job.settings.find(outputSetting.name);
  if (output != nullptr && output->size() != 1) return false;
  const std::string path = outputPathOf(builderOf(job), job);
  return (path.empty() || (isAssetPath(path) && job.target != noTarget)) &&
         job.tag.find('/') == std::string::npos &&
         std::ranges::is_sorted(job.settings.items, {}, &Settings::Item::name);
}

}  // namespace

bool isSound(const CachedRun& run) {
  const JobRecord& record = run.record;
  return record.lookups.empty() && record.listings.empty() && run.fileSize <= maxFileSize &&
         std::ranges::all_of(run.questions, [](const auto& it) { return isSound(it); }) &&
         std::ranges::all_of(record.registrations,
                             [](const auto& it) { return isSound(it.job); }) &&
         std::ranges::all_of(record.uses,
                             [](const auto& it) { return isSound(it.producer.job); }) &&
         std::ranges::all_of(record.diagnostics,
                             [](const auto& it) { return it.severity < Severity::Error; });
}

std::optional<std::vector<CachedRun>> decodeEntry(const Digest& key, std::string_view bytes) {
  try {
    const auto seal = fromWire<Digest>(bytes);
    bytes.remove_prefix(sizeof(seal));
    if (seal != sealOf(key, bytes)) return std::nullopt;
    auto runs = fromWire<std::vector<CachedRun>>(bytes);
    if (runs.size() <= mostRuns &&
        std::ranges::all_of(runs, [](const auto& it) { return isSound(it); }))
      return runs;
  } catch (const Failure&) {
    // It is cut short.
  }
  return std::nullopt;
}

std::string encodeEntry(const Digest& key, const CachedRun& newest,
                        const std::vector<CachedRun>& others) {
  std::vector<CachedRun> runs{newest};
  std::size_t size = toWire(newest).size();
  for (const CachedRun& run : others) {
    if (run.questions == newest.questions && run.roots == newest.roots &&
        toWire(run.record.uses) == toWire(newest.record.uses))
      continue;
    size += toWire(run).size();
    if (runs.size() < mostRuns && size < mostEntryBytes / 16) runs.push_back(run);
  }
  const std::string body = toWire(runs);
  return toWire(sealOf(key, body)) + body;
}

}  // namespace kiln::pipeline
