#include "examples/game/world.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace sample {
namespace {

constexpr float metresPerSecond = 2.5F;

glm::vec3 stepAlong(glm::vec2 direction, float seconds) {
  direction /= std::max(glm::length(direction), 1.0F);
  return glm::vec3(direction.x, 0, -direction.y) * metresPerSecond * seconds;
}

}  // namespace

void World::advance(const Input& input, float seconds) {
  objectOffset += stepAlong(input.objectDirection, seconds);
  camera += stepAlong(input.cameraDirection, seconds);
  meshChoice += input.meshSwitches;
  if (input.planeSwitches % 2 != 0) planeVisible = !planeVisible;
  if (!frozen) clock += seconds;
}

}  // namespace sample
