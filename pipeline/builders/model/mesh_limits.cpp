#include "pipeline/builders/model/mesh_limits.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {

void requireWithinLimits(std::size_t vertexCount, std::size_t triangleCount,
                         const Location& where) {
  const auto check = [&](std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit)
      fail(where,
           fmt::format("the mesh has at least {} {}, and the limit is {}", count, things, limit),
           "split it into several files");
  };
  check(vertexCount, maxVertices, "vertices");
  check(triangleCount, maxTriangles, "triangles");
}

void requireFewMorphChanges(std::size_t count, const Location& where) {
  if (count > maxVertices)
    fail(where,
         fmt::format("the model's morphs move more vertices than the limit of {}", maxVertices),
         "export fewer morph targets");
}

}  // namespace kiln::pipeline
