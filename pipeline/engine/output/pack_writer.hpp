#pragma once

#include <string>
#include <vector>

#include "kiln/format.hpp"

namespace kiln::pipeline {

struct PackOrder {
  std::string installFolder;
  std::vector<std::string> paths;  // Run-time paths below it, in any order.
  Target target;
  bool compresses;
};

// The same files give the same bytes. It holds their index in memory, and one piece of one of them.
// Returns the pack's size.
std::uint64_t writePack(PackOrder order, const std::string& path);

}  // namespace kiln::pipeline
