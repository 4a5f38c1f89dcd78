#include "pipeline/builders/job.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"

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

}  // namespace kiln::pipeline
