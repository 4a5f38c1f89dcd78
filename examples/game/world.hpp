#pragma once

#include <glm/vec3.hpp>

#include "examples/game/controls.hpp"

namespace sample {

// All of the game's state. Distances are in metres, and y is up.
struct World {
  glm::vec3 objectOffset{0};
  glm::vec3 camera{0, 3.4F, 8.4F};
  int meshChoice = 0;
  bool planeVisible = true;
  bool frozen = false;
  float clock = 0;  // In seconds; drives all that moves by itself.

  void advance(const Input& input, float seconds);
};

}  // namespace sample
