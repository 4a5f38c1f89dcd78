#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

inline constexpr std::string_view manifestName = "AssetsToBuild.lua";

// Limits an entry to some targets. Only the plan reads it, and no builder gets it.
extern const Setting targetsSetting;

// Leaves files out of an entry whose path is a glob.
extern const Setting excludeSetting;

// A type's own settings, `output` and `targets`.
std::vector<const Setting*> entrySettings(const AssetType& type);

struct TargetedSettings {
  Settings all;
  std::vector<std::pair<Target, Settings>> byTarget;

  void applyTo(Settings& settings, Target target) const;
};

struct ManifestEntry {
  std::string path;  // An asset path or a glob.
  TargetedSettings settings;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  Words exclude;
};

struct ManifestList {
  std::string type;
  std::vector<ManifestEntry> entries;
};

struct Budget {
  std::optional<Target> target;  // Nothing for each of them.
  std::string type;              // A budget with no type is for all types together.
  // If this is set, the limit is on what the type counts in one asset, and not on the bytes of all.
  bool isOfCount = false;
  std::uint64_t limit = 0;
  Location location;
};

// What AssetsToBuild.lua says, checked, and free of anything from the command line.
struct Manifest {
  std::string path;  // The manifest's path from the project's folder.
  std::vector<Target> targets{Target::OpenGl};
  std::vector<std::pair<std::string, Location>> roots;
  std::string format;  // This is empty if the manifest gives no format.
  Words warnings;      // Such as "inside_out=off".
  std::vector<Budget> budgets;
  std::vector<std::string> userTypes;
  // The settings for all entries of a type, by its name.
  std::map<std::string, TargetedSettings> defaults;
  std::vector<ManifestList> lists;
};

}  // namespace kiln::pipeline
