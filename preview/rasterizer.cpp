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

}  // namespace kiln::preview
