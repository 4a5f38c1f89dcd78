#pragma once

#include "examples/walk/character.hpp"

namespace walk {

// Returns the matrix of each node of a model that does not move.
std::vector<kiln::Matrix> matricesAtRest(const kiln::ModelView& model);

// Draws the level and the character, from a camera that follows the character.
void drawFrame(const std::string& levelPath, Character& character, kiln::render::Assets& assets,
               kiln::render::Renderer& renderer);

}  // namespace walk
