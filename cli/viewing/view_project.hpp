#pragma once

#include "cli/command.hpp"
#include "pipeline/engine/project.hpp"

namespace kiln::cli {

struct ViewedSource {
  std::string path;
  std::string type;  // Empty to go by the manifest, and else by the extension.
  std::string target = nameOf(Target::OpenGl);
  std::vector<std::string> roots;
  std::vector<std::string> assignments;
};

// A project that builds only this source, with the roots and settings of the nearest manifest above
// it, if there is one. A model for which nothing names an effect gets one of the viewer's own,
// which is written into the scratch folder beside the output.
Project projectFor(const ViewedSource& source, const std::string& scratchFolder);

}  // namespace kiln::cli
