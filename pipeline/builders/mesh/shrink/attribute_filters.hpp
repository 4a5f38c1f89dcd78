#pragma once

// The inverse of the runtime's expand().

#include <string>

#include "kiln/internal/mesh_coding.hpp"

namespace kiln::pipeline {

// Replaces an attribute's values in `vertices` by smaller codes that expand to exactly them, where
// there are such, and says which it used.
AttributeCoding encodeWithFilter(const Attribute& attribute, std::size_t vertexSize,
                                 std::string& vertices);

}  // namespace kiln::pipeline
