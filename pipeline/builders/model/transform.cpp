#include "pipeline/builders/model/transform.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "pipeline/builders/model/geometry.hpp"

namespace kiln::pipeline {
namespace {

// Returns the inverse transpose up to its scale, which a flattened model has too.
glm::dmat3 matrixForNormals(const glm::dmat3& linear) {
  return (glm::determinant(linear) < 0 ? -1.0 : 1.0) * glm::dmat3(glm::cross(linear[1], linear[2]),
                                                                  glm::cross(linear[2], linear[0]),
                                                                  glm::cross(linear[0], linear[1]));
}

void turnDirections(Mesh& mesh, const glm::dmat3& linear) {
  const float sign = glm::determinant(linear) < 0 ? -1 : 1;
  const glm::dmat3 forNormals = matrixForNormals(linear);
  for (Vector3& normal : mesh.normals) normal = vectorOf(directionOf(forNormals * pointOf(normal)));
  for (Vector4& tangent : mesh.tangents) {
    const auto [x, y, z] = vectorOf(directionOf(linear * pointOf(tangent)));
    tangent = {x, y, z, sign * tangent[3]};
  }
  if (sign < 0) reverseWinding(mesh.indices);
}

}  // namespace

Transform rotationBy(double degrees, Point axis) {
  Transform turn = glm::rotate(Transform(1), glm::radians(degrees), axis);
  const bool isAlongAxis =
      glm::length(axis) == std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z);
  for (int column = 0; column < 3 && isAlongAxis && std::fmod(degrees, 90) == 0; ++column)
    turn[column] = glm::round(turn[column]);
  return turn;
}

// A normal's change keeps its length, since the normal keeps its own.
void transformMorphs(MeshMorphs& morphs, const Transform& transform) {
  const glm::dmat3 forNormals = matrixForNormals(transform);
  for (std::vector<MeshMorphs::Change>& row : morphs.rows) {
    for (auto& [shape, position, normal] : row) {
      position = vectorOf(glm::dmat3(transform) * pointOf(position));
      normal = vectorOf(directionOf(forNormals * pointOf(normal)) * glm::length(pointOf(normal)));
    }
  }
}

void transformMesh(Mesh& mesh, const Transform& transform,
                   const std::function<Location()>& locate) {
  if (transform == Transform(1)) return;
  for (Vector3& position : mesh.positions) {
    const Point moved(transform * glm::dvec4(pointOf(position), 1));
    if (!glm::all(glm::lessThanEqual(glm::abs(moved), Point(std::numeric_limits<float>::max()))))
      fail(locate(), "a transform takes a position past what a float can hold",
           "look at the scales of the nodes, and at the setting scale");
    position = vectorOf(moved);
  }
  if (glm::dmat3(transform) != glm::dmat3(1)) turnDirections(mesh, transform);
  transformMorphs(mesh.morphs, transform);
  for (MeshJoint& joint : mesh.skeleton) {
    for (Matrix* matrix : {&joint.inverseBind, &joint.rest})
      *matrix = matrixOf(transform * transformOf(*matrix) * glm::inverse(transform));
  }
}

}  // namespace kiln::pipeline
