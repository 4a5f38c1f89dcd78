#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

struct Inspector;

// All that the engine and the commands know of one type of asset.
struct AssetType {
  std::string_view name;                  // Of its list in a manifest.
  std::string_view singular;              // For `kiln cook`, and the name of its Kind.
  std::vector<std::string_view> aliases;  // Other names of the list.
  std::string_view extensions;  // Between spaces: those that tell `kiln view` a source's type.
  std::vector<const Setting*> settings;
  std::vector<const Warning*> warnings;
  // What its builder gives to Context::count, which a budget can limit by this name.
  std::string_view counts;
  // Whether an entry that has no arguments takes those of the job that registers the same source.
  bool borrowsArguments = false;
  // Whether the jobs for one source's targets share work through Context::remembered, and so should
  // run in one worker.
  bool sharesWork = false;

  // Where the file goes below data/, before it is put in lower case. Empty for a job that makes no
  // file.
  std::string (*outputPath)(const Job& job) = nullptr;
  // A pure function of the job and of what it reads through the context.
  std::string (*build)(const Job& job, Context& context) = nullptr;

  const Inspector* inspector = nullptr;  // Null if its files have no format of Kiln's.
};

using AssetTypes = std::span<const AssetType* const>;

// By any of its names, in any letter case; null if there is none.
const AssetType* findAssetType(AssetTypes types, std::string_view name);

// Below data/; empty for a job that makes no file.
std::string outputPathOf(const AssetType& type, const Job& job);
// As a game opens it.
std::string runTimePath(std::string_view outputPath);

struct JobResult {
  std::optional<std::string> bytes;  // Nothing if the builder gave up, or has to wait.
  JobRecord record;
};

// Runs a builder in this process. Whatever stops it becomes an error in the record.
JobResult runJob(const AssetType& type, const Job& job, Context context);

bool hasErrors(std::span<const Diagnostic> diagnostics);

}  // namespace kiln::pipeline
