#pragma once

#include <span>

#include "pipeline/builders/header/header.hpp"

namespace kiln::pipeline {

// Returns a struct for each block. In C++ they belong in the namespace `blocks`, and in C their
// names start with "blocks_".
std::string blocksOf(std::span<const BuiltAsset> assets, HeaderLanguage language);

}  // namespace kiln::pipeline
