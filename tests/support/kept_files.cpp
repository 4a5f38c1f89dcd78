#include "tests/support/kept_files.hpp"

#include <filesystem>

namespace kiln::pipeline {

Files keptFiles(const std::string& folder) {
  const std::filesystem::path top = KILN_TESTS_FOLDER "/" + folder;
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(top)] = systemDisk().read(entry.path());
  }
  return files;
}

}  // namespace kiln::pipeline
