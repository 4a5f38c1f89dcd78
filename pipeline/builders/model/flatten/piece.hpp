// The first half of flattening: one instance of a scene becomes a Mesh of its own, still in its
// geometry's space.
#pragma once

#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Returns these ranges of the geometry, with only the vertices that they use. It has no morphs.
Geometry rangesAlone(const Geometry& whole, std::span<const std::size_t> ranges);

// Returns the geometry's mesh with the uvs that `plans` ask for, one plan for each of its ranges.
// A vertex is copied if ranges with different plans share it.
Mesh meshWithUvs(Geometry geometry, std::span<const UvPlan> plans, bool areMaterialsBuilt,
                 const Location& where);

// Moves the vertices of `more` to the end of `all`, and renumbers the indices of `more`. Where only
// one of the two has an attribute, the other gets white or zeros.
void appendVertices(Mesh& all, Mesh& more);

}  // namespace kiln::pipeline
