#pragma once

#include <span>

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// There must be a position.
Bounds boundsOf(std::span<const Vector3> positions);
Bounds boundsOf(std::span<const Vector3> positions, std::span<const std::uint32_t> indices);
double longestSideOf(const Bounds& bounds);

// Keeps each triangle's first corner first.
void reverseWinding(std::span<std::uint32_t> indices);

// Whether the triangles, taken as counter-clockwise, close a surface whose fronts face inwards.
bool isInsideOut(const Mesh& mesh);

}  // namespace kiln::pipeline
