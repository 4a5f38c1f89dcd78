#pragma once

#include "pipeline/base/files/disk.hpp"

namespace kiln::pipeline {

// Every folder and link that the system passes as it follows a path, up to the first that is
// missing. If one of them is replaced, the path leads elsewhere. Each is given as a real folder and
// a name in it.
std::vector<std::string> waypointsOf(const std::string& path, Disk& disk);

}  // namespace kiln::pipeline
