#pragma once

#include <string>

#include "kiln/mesh.hpp"

namespace kiln::pipeline {

// Level 0, as Lua that cooks to the same data.
std::string dumpMesh(const MeshView& mesh, Target target);

// Returns a vertex's numbers for one attribute as a dump writes them, between commas.
std::string numbersOf(const MeshView& mesh, std::size_t vertex, const Attribute& attribute);
std::string numbersOf(std::span<const float> numbers);

}  // namespace kiln::pipeline
