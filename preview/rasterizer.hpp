#pragma once

#include <span>

#include <glm/mat3x3.hpp>

#include "preview/canvas.hpp"
#include "preview/drawable.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

// It stays outside the drawable's sphere and zooms as a lens does, so nothing needs clipping.
class Camera {
 public:
  Camera(const Viewpoint& viewpoint, Size size);

  // Into the camera's axes: x right, y up and z towards the viewer.
  glm::vec3 turn(glm::vec3 direction) const { return rotation_ * direction; }
  // x and y in pixels, and a nearness that is linear across the picture.
  glm::vec3 project(glm::vec3 position) const;

 private:
  glm::mat3 rotation_;
  glm::vec2 middle_;
  float focalLength_;
};

// Twice the area of a triangle in the picture; positive if it is counter-clockwise there.
inline double facingArea(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
}

struct Hit {
  float nearness = 0;  // This is 0 where there is no triangle.
  std::uint32_t triangle = 0;
};

// The nearest triangle at the middle of each pixel, row by row. `points` are projected positions.
std::vector<Hit> rasterize(std::span<const glm::vec3> points,
                           std::span<const Drawable::Triangle> triangles, Size size,
                           bool keepsBackFaces);

}  // namespace kiln::preview
