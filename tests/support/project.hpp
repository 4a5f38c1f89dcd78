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
  // Those in "out", less Kiln's own.
  Files outputs() const;
  Words outputPaths() const;

  MemoryDisk disk;
  Project project{"game", "AssetsToBuild.lua", "out"};
  BuildReport report;
};

}  // namespace kiln::pipeline
