#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pipeline/base/files/disk.hpp"

namespace kiln::pipeline {

struct CacheSize {
  std::size_t fileCount = 0;
  std::uint64_t bytes = 0;
};

struct Trimmed {
  CacheSize kept;
  CacheSize removed;
};

// Removes the files that were written or used longest ago, until the rest fit. It neither counts
// nor touches a file that a cache would not have made.
Trimmed trimCache(const std::string& folder, std::optional<std::uint64_t> mostBytes, Disk& disk);

}  // namespace kiln::pipeline
