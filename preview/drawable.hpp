#pragma once

#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "kiln/mesh.hpp"

namespace kiln::preview {

// A mesh in its rest pose, in the form that is simplest to draw. It fills a sphere of radius 1
// about the origin, and its front faces are counter-clockwise.
struct Drawable {
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t submesh;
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
};

Drawable drawableOf(const MeshView& mesh, Target target);
// To show a material on.
Drawable sphere();

}  // namespace kiln::preview
