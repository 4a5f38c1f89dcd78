#pragma once

#include <vector>

#include "pipeline/builders/settings.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Whole triangles, from a flat list or from one table for each. The indices come out from 0.
std::vector<std::uint32_t> readIndices(Value list, std::size_t vertexCount,
                                       const Settings& settings);

}  // namespace kiln::pipeline
