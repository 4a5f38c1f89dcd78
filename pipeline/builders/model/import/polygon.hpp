#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Appends the triangles (0, 1, 2), (0, 2, 3) and so on of a face.
void appendFan(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& indices);

// Appends the triangles (0, 1, 2), (1, 3, 2), (2, 3, 4) and so on, which all face the same way.
void appendStrip(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& indices);

// Where a fan would reach outside a concave face, replaces it by as many triangles that do
// not.
void fitFanToFace(std::span<std::uint32_t> fan, std::span<const Vector3> positions,
                  const Location& where);

}  // namespace kiln::pipeline
