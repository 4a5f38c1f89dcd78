#pragma once

#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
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

// Calls visit(pixel, nearness) for each pixel whose middle a triangle covers. Pixels are counted
// row by row, and the corners are projected positions.
template <typename Visit>
void rasterize(glm::vec3 a, glm::vec3 b, glm::vec3 c, Size size, Visit visit) {
  const double area = facingArea(a, b, c);
  if (area == 0) return;
  const auto pixelAfter = [&](glm::vec2 place) {
    return glm::ivec2(glm::clamp(place + 0.5F, glm::vec2(0), glm::vec2(size.width, size.height)));
  };
  const glm::ivec2 start = pixelAfter(glm::min(a, glm::min(b, c)));
  const glm::ivec2 end = pixelAfter(glm::max(a, glm::max(b, c)));
  // Of two faces in one place, the one that faces the camera shows.
  const double scale = (area > 0 ? 1 : 0.99999) / area;
  for (int y = start.y; y < end.y; ++y) {
    for (int x = start.x; x < end.x; ++x) {
      // No edge passes exactly through this point, so two blended triangles do not both cover it.
      const glm::dvec2 pixel(x + 0.5 + 1e-7, y + 0.5 + 3.1e-7);
      const glm::dvec3 weights =
          scale *
          glm::dvec3(facingArea(pixel, b, c), facingArea(pixel, c, a), facingArea(pixel, a, b));
      if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
      visit(static_cast<std::size_t>(y) * size.width + x,
            static_cast<float>(glm::dot(weights, glm::dvec3(a.z, b.z, c.z))));
    }
  }
}

}  // namespace kiln::preview
