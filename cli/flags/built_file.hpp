#pragma once

#include "cli/command.hpp"
#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/inspection.hpp"

namespace kiln::cli {

// The arguments of the commands that read a built file.
struct BuiltFileFlags {
  std::string path;
  std::string type;
  std::string target = nameOf(Target::OpenGl);
  std::vector<std::string> assignments;

  std::vector<Parameter> parameters();
};

class OpenedFile {
 public:
  explicit OpenedFile(const BuiltFileFlags& flags);
  OpenedFile(const OpenedFile&) = delete;
  OpenedFile& operator=(const OpenedFile&) = delete;

  const AssetType* type = nullptr;  // The file's type, which always has an inspector.
  BuiltFile file;

 private:
  Contents contents_;
};

}  // namespace kiln::cli
