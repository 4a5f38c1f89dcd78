#pragma once

// The settings' definitions, for people to read.

#include "cli/command.hpp"
#include "pipeline/builders/asset_type.hpp"

namespace kiln::cli {

struct SettingGroup {
  std::string title;
  std::vector<const Setting*> settings;
};

// Returns the settings that every entry takes, and then each type's own.
std::vector<SettingGroup> settingGroups();
// Lists a setting's values and its default, such as "ccw (default), cw". Each word stands between
// two `quote`s.
std::string valuesOf(const Setting& setting, std::string_view quote);
// Returns the warnings of Kiln's own types, of users' types and of the engine.
std::vector<const Warning*> knownWarnings();

std::string settingsAsText();
std::string settingsAsMarkdown();

}  // namespace kiln::cli
