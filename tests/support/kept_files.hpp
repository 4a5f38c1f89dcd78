#pragma once

#include "tests/support/memory_disk.hpp"

namespace kiln::pipeline {

// All below this folder of tests/, by their paths from there.
Files keptFiles(const std::string& folder);

}  // namespace kiln::pipeline
