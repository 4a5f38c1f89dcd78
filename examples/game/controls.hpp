#pragma once

#include <glm/vec2.hpp>

namespace sample {

// What the player asked for since the last frame. In a direction, x is right and y is away.
struct Input {
  glm::vec2 objectDirection{0};
  glm::vec2 cameraDirection{0};
  int meshSwitches = 0;
  int planeSwitches = 0;
  bool quit = false;
};

Input readInput();

}  // namespace sample
