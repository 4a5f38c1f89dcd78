#pragma once

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

inline constexpr std::size_t maxVertices = 30'000'000;
inline constexpr std::size_t maxTriangles = 60'000'000;

// Refuses a count that is past its limit. Call it before the memory is spent.
void requireWithinLimits(std::size_t vertexCount, std::size_t triangleCount, const Location& where);
// Likewise for the vertices that each morph moves or turns the normal of, added up.
void requireFewMorphChanges(std::size_t count, const Location& where);

}  // namespace kiln::pipeline
