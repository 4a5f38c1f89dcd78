#pragma once

#include "cli/command.hpp"
#include "pipeline/builders/header/header.hpp"
#include "pipeline/engine/loaded_project.hpp"

namespace kiln::cli {

// The header that a command is asked to write.
struct HeaderFile {
  // Call it after a build with no error. An equal file is left alone, so that nothing is compiled
  // again.
  void write(const LoadedProject& project) const;

  std::string path;
  HeaderLanguage language;
};

struct HeaderFlags {
  std::vector<Parameter> parameters();
  // Returns nothing if no header is asked for. Flags that make no sense throw WrongCall.
  std::optional<HeaderFile> file() const;

  std::string path;
  std::string languageName;
};

}  // namespace kiln::cli
