#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Appends the triangles (0, 1, 2), (0, 2, 3) and so on of a face.
void appendFan(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& indices);

// Where such a fan would reach outside a concave face, replaces it by as many triangles that do
// not.
void fitFanToFace(std::span<std::uint32_t> fan, std::span<const Vector3> positions,
                  const Location& where);

}  // namespace kiln::pipeline
