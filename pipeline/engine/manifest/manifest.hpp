#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

inline constexpr std::string_view manifestName = "AssetsToBuild.lua";

// It shapes the plan, and reaches no builder.
extern const Setting targetsSetting;

// Only an entry whose path is a glob has it.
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
  std::string type;              // Empty for all together.
  bool isOfCount = false;        // Of what the type counts in one asset, and not of bytes in all.
  std::uint64_t limit = 0;
  Location location;
};

// What AssetsToBuild.lua says, checked, and free of anything from the command line.
struct Manifest {
  std::string path;  // From the project's folder.
  std::vector<Target> targets{Target::OpenGl};
  std::vector<std::pair<std::string, Location>> roots;
  std::string format;  // Empty if it is not given.
  Words warnings;      // Such as "inside_out=off".
  std::vector<Budget> budgets;
  std::vector<std::string> userTypes;
  std::map<std::string, TargetedSettings> defaults;  // By type.
  std::vector<ManifestList> lists;
};

}  // namespace kiln::pipeline
