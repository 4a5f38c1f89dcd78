#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

struct Shard {
  unsigned number;  // From 0.
  unsigned count;
};

// A project as the command line names it, with all that the command line overrides.
struct Project {
  std::string folder;    // Empty for the current one.
  std::string manifest;  // Empty if there is none.
  std::string outputFolder;
  std::vector<std::string> roots{""};        // From `folder`; the manifest's come after them.
  std::vector<Target> targets;               // Empty for the manifest's.
  std::string format;                        // Likewise.
  std::map<std::string, Settings> settings;  // By type.
  Words warnings;  // Rules such as "inside_out=off", which come after the manifest's.
  std::uint64_t luaMemory = defaultLuaMemory;
  // In place of the lists, this one source, in the native format. An entry for it lends its type
  // and its other settings.
  std::optional<Job> only;
  // Only a share of the listed sources, with all that those register or need.
  std::optional<Shard> shard;
};

struct ProjectArguments {
  std::string project;  // A folder or a manifest.
  std::string outputFolder;
  std::vector<std::string> roots;
};

Diagnostic missingRoot(const std::string& root, Location where);
void requireFolder(const std::string& root, const Location& where, Disk& disk);

// Fails if there is no manifest there, or a root is not a folder.
Project openProject(const ProjectArguments& arguments, Disk& disk);

}  // namespace kiln::pipeline
