#pragma once

#include "cli/command.hpp"
#include "pipeline/engine/project.hpp"

namespace kiln::cli {

// The arguments of every command that works on a project.
struct ProjectFlags {
  ProjectArguments arguments;
  std::vector<std::string> targets;
  std::string format;
  std::vector<std::string> assignments;
  bool verbose = false;
  bool json = false;

  std::vector<Parameter> parameters();
  Project open() const;
};

// Fails with a suggestion if there is no such type.
const AssetType& typeNamed(std::string_view name);

}  // namespace kiln::cli
