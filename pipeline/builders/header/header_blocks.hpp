#pragma once

#include <span>

#include "pipeline/builders/header/header.hpp"

namespace kiln::pipeline {

// The contents of the header's namespace `blocks`.
std::string blocksOf(std::span<const BuiltAsset> assets);

}  // namespace kiln::pipeline
