#include "pipeline/builders/job.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {

const Setting formatSetting{
    .name = "format",
    .choices = {"native", "classic"},
    .fallback = "native",
    .help =
        "Checked files that describe themselves, or headerless ones for a ten-line loader. An "
        "effect's shaders follow it, and a material can only be native."};

const Setting outputSetting{
    .name = "output",
    .help =
        "Another path below data/ for the built file, with its extension, so that one source can "
        "be built twice.",
    .refine = [](Words& words, const Location& where) { words[0] = assetPath(words[0], where); }};

bool isClassic(const Job& job) { return job.settings.word(formatSetting) == "classic"; }

void requireAssetSize(std::uint64_t size, const Job& job) {
  if (size <= maxAssetSize) return;
  fail({},
       fmt::format("'{}' comes to {} bytes, and the limit for a built file is {}", job.source, size,
                   maxAssetSize),
       "split it, or make it smaller");
}

std::string withTag(std::string_view path, std::string_view tag) {
  if (tag.empty()) return std::string(path);
  return replaceExtension(path, fmt::format("@{}{}", tag, extensionOf(path)));
}

std::vector<std::string_view> targetNames() {
  std::vector<std::string_view> names;
  names.reserve(allTargets.size());
  for (const Target target : allTargets) names.emplace_back(nameOf(target));
  return names;
}

std::optional<Target> findTarget(std::string_view name) {
  for (const Target target : allTargets) {
    if (foldKey(name) == nameOf(target)) return target;
  }
  return std::nullopt;
}

Target targetNamed(std::string_view name) {
  if (const auto target = findTarget(name)) return *target;
  fail({}, fmt::format("there is no target '{}'", name), suggestName(name, targetNames()));
}

}  // namespace kiln::pipeline
