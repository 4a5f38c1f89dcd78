#pragma once

// The one table by which a vertex shader's inputs meet a mesh's attributes.

#include <optional>
#include <string_view>

#include "kiln/mesh.hpp"

namespace kiln::pipeline {

// Returns the vertex attribute that a GLSL input's name, or an HLSL input's semantic, stands for.
std::optional<Semantic> attributeNamed(std::string_view name);

// Such an input is the game's to fill, not a mesh's.
bool isPerInstance(std::string_view name);

// Returns the HLSL semantic with its index, such as "TEXCOORD1".
std::string_view hlslSemanticOf(Semantic attribute);

}  // namespace kiln::pipeline
