#pragma once

#include <span>
#include <string>

namespace kiln::pipeline {

// One frame that states its size. Each piece gets code tables of its own.
std::string zstdFrame(std::span<const std::string> pieces, int level);

inline constexpr int quickZstd = 3;
inline constexpr int smallestZstd = 19;

}  // namespace kiln::pipeline
