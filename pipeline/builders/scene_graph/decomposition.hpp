#pragma once

#include "kiln/model.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

// Returns transforms whose product, from the first to the last, is the matrix. One is enough unless
// the matrix shears, which takes two.
std::vector<LocalTransform> decompose(const Transform& matrix);

}  // namespace kiln::pipeline
