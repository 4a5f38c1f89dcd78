#include "pipeline/builders/asset_type.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

const AssetType* findAssetType(AssetTypes types, std::string_view name) {
  const auto exact = std::ranges::find(types, name, &AssetType::name);
  if (exact != types.end()) return *exact;
  const std::string key = foldKey(name);
  for (const AssetType* type : types) {
    const bool isAlias = std::ranges::find(type->aliases, key) != type->aliases.end();
    if (key == foldKey(type->name) || key == type->singular || isAlias) return type;
  }
  return nullptr;
}

const JobKind& kindOf(const AssetType& type, const Job& job) {
  if (job.kind.empty()) return type.main;
  const auto kind = std::ranges::find(type.otherKinds, job.kind, &JobKind::name);
  if (kind == type.otherKinds.end())
    fail({}, fmt::format("{} have no job of the kind '{}'", type.name, job.kind));
  return *kind;
}

std::string outputPathOf(const AssetType& type, const Job& job) {
  const auto usualPath = kindOf(type, job).outputPath;
  if (usualPath == nullptr) return {};
  const Words* chosen = job.settings.find(outputSetting.name);
  return lowerCase(composed(chosen == nullptr ? usualPath(job) : chosen->front()));
}

std::string runTimePath(std::string_view outputPath) {
  return std::string("data/").append(outputPath);
}

JobResult runJob(const AssetType& type, const Job& job, Context context) {
  JobResult result;
  try {
    std::string bytes = kindOf(type, job).build(job, context);
    requireAssetSize(bytes.size(), job);
    result.bytes = std::move(bytes);
    result.copiedFile = context.copiedFile();
  } catch (Failure& failure) {
    context.report(std::move(failure.diagnostic));
  } catch (const NotReady&) {
    // The record says what it waits for.
  } catch (const std::bad_alloc&) {
    context.report(errorAt({}, fmt::format("there is not enough memory for '{}'", job.source)));
  } catch (const std::exception& error) {
    context.report(errorAt({}, fmt::format("cannot build '{}': {}", job.source, error.what())));
  }
  result.record = context.takeRecord();
  return result;
}

bool hasErrors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

}  // namespace kiln::pipeline
