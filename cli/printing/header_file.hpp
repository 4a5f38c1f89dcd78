#pragma once

#include "cli/command.hpp"
#include "pipeline/builders/header/header.hpp"
#include "pipeline/engine/loaded_project.hpp"

namespace kiln::cli {

struct HeaderFlags {
  std::vector<Parameter> parameters();
  // A wrong word for it is a WrongCall.
  HeaderLanguage language() const;
  // Writes the header of a project that has just been built without an error. An equal file is left
  // alone, so that nothing is compiled again.
  void write(const LoadedProject& project) const;

  std::string path;
  std::string languageName;
};

}  // namespace kiln::cli
