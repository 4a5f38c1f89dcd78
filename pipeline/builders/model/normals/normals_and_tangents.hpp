#pragma once

// Normals and tangents from the triangles. A vertex whose triangles need different ones is split.

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Each of these fills in what is absent or zero, and keeps the rest.

// It follows the mesh's smoothing groups. Faces that have none are shaded as one smooth surface
// where they meet at no more than `creaseAngle` degrees.
void completeNormals(Mesh& mesh, double creaseAngle);
// By MikkTSpace's method, as glTF asks: the tangent points to the image's right, and the bitangent
// to its top. The mesh must have normals.
void completeTangents(Mesh& mesh);

}  // namespace kiln::pipeline
