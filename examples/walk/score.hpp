#pragma once

#include "render/assets.hpp"

namespace walk {

// Draws a star and the number of steps on a panel, over all that the frame has so far.
void drawScore(int stepCount, kiln::render::Assets& assets, kiln::render::Renderer& renderer);

}  // namespace walk
