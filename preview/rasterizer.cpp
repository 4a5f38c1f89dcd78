#include "preview/rasterizer.hpp"

#include <algorithm>

#include <glm/ext/matrix_transform.hpp>

namespace kiln::preview {
namespace {

constexpr float cameraDistance = 4;

}  // namespace

Camera::Camera(const Viewpoint& viewpoint, Size size)
    : rotation_(glm::rotate(glm::rotate(glm::dmat4(1), glm::radians(viewpoint.pitch), {1, 0, 0}),
                            glm::radians(-viewpoint.yaw), {0, 1, 0})),
      middle_(size.width / 2.0 + viewpoint.panX * size.height,
              size.height * (0.5 + viewpoint.panY)),
      focalLength_(static_cast<float>(0.46 * cameraDistance * viewpoint.zoom *
                                      std::min(size.width, size.height))) {}

glm::vec3 Camera::project(glm::vec3 position) const {
  const glm::vec3 turned = turn(position);
  const float nearness = 1 / (cameraDistance - turned.z);
  return {middle_ + glm::vec2(turned.x, -turned.y) * focalLength_ * nearness, nearness};
}

std::vector<Hit> rasterize(std::span<const glm::vec3> points,
                           std::span<const Drawable::Triangle> triangles, Size size,
                           bool keepsBackFaces) {
  std::vector<Hit> hits(static_cast<std::size_t>(size.width) * size.height);
  const glm::vec2 limit(size.width, size.height);
  for (std::uint32_t number = 0; number < triangles.size(); ++number) {
    const auto [first, second, third] = triangles[number].corners;
    const glm::vec3 a = points[first], b = points[second], c = points[third];
    const double area = facingArea(a, b, c);
    if (area == 0 || (area < 0 && !keepsBackFaces)) continue;
    const auto pixelAfter = [&](glm::vec2 place) {
      return glm::ivec2(glm::clamp(place + 0.5F, glm::vec2(0), limit));
    };
    const glm::ivec2 start = pixelAfter(glm::min(a, glm::min(b, c)));
    const glm::ivec2 end = pixelAfter(glm::max(a, glm::max(b, c)));
    // Of two faces in one place, the one that faces the camera shows.
    const double scale = (area > 0 ? 1 : 0.99999) / area;
    for (int y = start.y; y < end.y; ++y) {
      for (int x = start.x; x < end.x; ++x) {
        const glm::dvec2 pixel(x + 0.5, y + 0.5);
        const glm::dvec3 weights =
            scale *
            glm::dvec3(facingArea(pixel, b, c), facingArea(pixel, c, a), facingArea(pixel, a, b));
        if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
        const auto nearness = static_cast<float>(glm::dot(weights, glm::dvec3(a.z, b.z, c.z)));
        Hit& hit = hits[static_cast<std::size_t>(y) * size.width + x];
        if (nearness > hit.nearness) hit = {nearness, number};
      }
    }
  }
  return hits;
}

}  // namespace kiln::preview
