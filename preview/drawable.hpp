#pragma once

#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "kiln/mesh.hpp"

namespace kiln::preview {

// A posed mesh or model, in the form that is simplest to draw. Its front faces are
// counter-clockwise. To be drawn, it must fit into a sphere of radius 1 about the origin.
struct Drawable {
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t submesh;
  };

  // A joint, and the line to it from its parent.
  struct Bone {
    glm::vec3 from;
    glm::vec3 to;
  };

  std::vector<glm::vec3> positions;
  // Each of these is empty, or has one for each position.
  std::vector<glm::vec3> normals;
  std::vector<glm::vec4> tangents;
  std::vector<glm::vec4> colors;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec2> uvs1;

  std::vector<std::vector<Triangle>> levels;
  glm::vec3 size{0};  // The size of the mesh's bounds, in the mesh's own units.
  std::vector<Bone> bones;
};

// Returns a mesh in its rest pose, fitted into the sphere.
Drawable drawableOf(const MeshView& mesh, Target target);

// These are the steps of that, for a model's meshes too.
Drawable unposedDrawableOf(const MeshView& mesh, Target target);
// A matrix that would take the vertex past what a float holds leaves it where it is.
void moveVertex(Drawable& drawable, std::size_t vertex, const glm::mat4& matrix);
// `skin` has a matrix for each of the mesh's joints. A mesh that was built without joints stays.
void applySkin(const MeshView& mesh, std::span<const Matrix> skin, Drawable& drawable);
void poseAtRest(const MeshView& mesh, Drawable& drawable);
// If there is an outline, its points choose the sphere, which grows only if the drawable is well
// outside it.
void fitIntoSphere(Drawable& drawable, std::span<const glm::vec3> outline = {});
// To show a material on.
Drawable sphere();

}  // namespace kiln::preview
