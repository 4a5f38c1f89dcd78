#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

struct Shard {
  unsigned number;  // Shards count from 0.
  unsigned count;
};

// A project as the command line names it, with all that the command line overrides.
struct Project {
  std::string folder;    // An empty path means the current folder.
  std::string manifest;  // This is empty if the project has no manifest.
  std::string outputFolder;
  // These start from `folder`, and the manifest's roots come after them.
  std::vector<std::string> roots{""};
  std::vector<Target> targets;               // If there are none, the manifest's targets hold.
  std::string format;                        // If this is empty, the manifest's format holds.
  std::map<std::string, Settings> settings;  // What --set gave, by the type's name.
  // Settings that hold only where nothing else gives one, by the type's name.
  std::map<std::string, Settings> fallbacks;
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
