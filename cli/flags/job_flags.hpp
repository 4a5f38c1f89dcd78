#pragma once

// The arguments that every command which runs or reads one job has in common.

#include "cli/command.hpp"
#include "pipeline/base/system/watchdog.hpp"
#include "pipeline/builders/asset_type.hpp"

namespace kiln::cli {

struct LimitFlags {
  double timeout = defaultTimeout.count();
  std::string luaMemory;

  std::vector<Parameter> parameters();
  // These two throw WrongCall if the flag's value is not valid.
  Seconds time() const;
  std::uint64_t memory() const;
};

struct WarningFlags {
  std::vector<std::string> rules;

  Parameter parameter();
  // Fails as a wrong call.
  Words policy() const;
};

// Returns the names that a command takes for the built-in types, such as "mesh".
std::vector<std::string_view> typeNames();
// Fails with a suggestion if there is no such type.
const AssetType& typeNamed(std::string_view name);

// Parses the "KEY=VALUE" words that --set gave.
Settings settingsOf(const AssetType& type, std::span<const std::string> assignments);

}  // namespace kiln::cli
