#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

struct Inspector;

// Which other jobs would give the same bytes as a job, so that one run serves them all. They must
// also give the same answers to all that the run asked through Context::targetHas.
enum class Sharing : std::uint8_t {
  None,
  AcrossTargets,
  // Also across targets. The payload must say all that the job takes from its source.
  AcrossSources,
};

// One kind of job that a type runs; see Job.
struct JobKind {
  std::string_view name;
  // Where the file goes below data/, before it is put in lower case. Null for a kind with no file.
  std::string (*outputPath)(const Job& job) = nullptr;
  // A pure function of the job and of what it reads through the context.
  std::string (*build)(const Job& job, Context& context) = nullptr;
  Sharing sharing = Sharing::None;
  // The traits that it nearly always asks about. Jobs that differ in one do not wait to share a
  // run.
  std::uint8_t usualTraits = 0;
  // Turns a shared run's file into this job's. Null if the bytes do not name their target.
  void (*retarget)(std::string& bytes, const Job& job) = nullptr;
  bool usesThreads = false;  // The builder is faster with several threads.
  // What it returns is a file of parts (parts.hpp), which stays in the build's state.
  bool makesParts = false;
  // Its file is part of its asker's asset, as a page is of a font, so `kiln cook` makes it too.
  bool isCompanion = false;
};

// The kind of a payload, whose builder is `Build(job, payload, context)`.
template <typename Payload, auto Build>
JobKind kindFor(JobKind rest = {}) {
  rest.name = Payload::kind;
  rest.build = [](const Job& job, Context& context) -> std::string {
    if constexpr (std::is_void_v<decltype(Build(job, Payload(), context))>) {
      Build(job, payloadOf<Payload>(job), context);
      return {};
    } else {
      return Build(job, payloadOf<Payload>(job), context);
    }
  };
  return rest;
}

// The names of one kind of thing inside an asset, such as the "sprites" of an atlas.
using NameGroup = std::pair<std::string, Words>;

// All that the engine and the commands know of one type of asset.
struct AssetType {
  std::string_view name;                  // The name of the type's list in a manifest.
  std::string_view singular;              // For `kiln cook`, and the name of its Kind.
  std::vector<std::string_view> aliases;  // Other names of the list.
  std::string_view extensions;  // Between spaces: those that tell `kiln view` a source's type.
  // Between spaces: the built file's extensions, for a type whose settings choose among several.
  std::string_view builtExtensions;
  std::vector<const Setting*> settings;
  std::vector<const Warning*> warnings;
  // What its builder gives to Context::count, which a budget can limit by this name.
  std::string_view counts;
  // Whether an entry that has no arguments takes those of the job that registers the same source.
  bool borrowsArguments = false;
  // Whether the jobs for one source's targets share steps through Context::remembered, and so
  // should run in one worker.
  bool sharesSteps = false;
  // Whether its builder's bytes depend on the built file's path, which `kiln cook` must then give
  // it.
  bool readsOutputPath = false;
  bool isProjectsOwn = false;

  JobKind main;  // The job that an entry of the manifest or `kiln cook` runs.
  std::vector<JobKind> otherKinds;

  // This is null if the type's files have no format of Kiln's.
  const Inspector* inspector = nullptr;
  // Returns the names inside an asset that the generated header has constants for, from the summary
  // of its main job. This is null if the type has none.
  std::vector<NameGroup> (*namesIn)(std::string_view summary) = nullptr;
};

using AssetTypes = std::span<const AssetType* const>;

// Finds a type by any of its names, in any letter case. Returns null if there is none.
const AssetType* findAssetType(AssetTypes types, std::string_view name);

// Fails if the type has no kind of the job's name.
const JobKind& kindOf(const AssetType& type, const Job& job);

// Returns the job's file as a path below data/, or an empty string if it makes none.
std::string outputPathOf(const AssetType& type, const Job& job);
// Returns the path by which a game opens the file.
std::string runTimePath(std::string_view outputPath);

struct JobResult {
  std::optional<std::string> bytes;  // There are no bytes if the builder gave up, or has to wait.
  JobRecord record;
  std::string copiedFile;  // If this is set, the output is that file on the disk, and not `bytes`.
};

// Runs a builder in this process. Whatever stops it becomes an error in the record.
JobResult runJob(const AssetType& type, const Job& job, Context context);

bool hasErrors(std::span<const Diagnostic> diagnostics);

}  // namespace kiln::pipeline
