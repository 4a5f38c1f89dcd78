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

// Appends the triangles of a face, which may be concave, to the mesh's indices.
void appendFace(std::span<const std::uint32_t> corners, Mesh& mesh, const Location& where);

// Returns one outline for a face with holes. It runs along a cut to each hole, round the hole and
// back. The holes may run either way round.
std::vector<std::uint32_t> outlineWithHoles(std::span<const std::uint32_t> outline,
                                            std::span<const std::vector<std::uint32_t>> holes,
                                            std::span<const Vector3> positions,
                                            const Location& where);

}  // namespace kiln::pipeline
