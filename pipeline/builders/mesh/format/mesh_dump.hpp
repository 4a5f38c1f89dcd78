#pragma once

#include <string>

#include "kiln/mesh.hpp"

namespace kiln::pipeline {

// Level 0, as Lua that cooks to the same data.
std::string dumpMesh(const MeshView& mesh, Target target);

// As they stand in that Lua, between commas.
std::string numbersOf(const MeshView& mesh, std::size_t vertex, const Attribute& attribute);
std::string numbersOf(std::span<const float> numbers);

}  // namespace kiln::pipeline
