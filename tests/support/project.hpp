#pragma once

#include "pipeline/engine/build.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {

// A project in the folder "game" of a disk in memory. It builds into "out".
struct TestProject {
  explicit TestProject(const std::string& manifestFields, const Files& files = {});

  void setManifest(const std::string& fields);
  // Returns the messages.
  std::string build();
  // Lets time pass and builds, until Kiln trusts every file's stamp.
  void settle();
  // The same sources, never built, and with no cache.
  TestProject freshCopy() const;
  // Those in "out", less Kiln's own.
  Files outputs() const;
  Words outputPaths() const;

  MemoryDisk disk;
  Project project{"game", "AssetsToBuild.lua", "out"};
  Files rows;  // The build's state.
  std::uint64_t identity = 1;
  Files* cache = nullptr;

  // Of the last build.
  BuildReport report;
  Words ran;      // The sources of the jobs that ran.
  Words reasons;  // Why each file was built.
};

}  // namespace kiln::pipeline
