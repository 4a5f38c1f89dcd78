#pragma once

#include "render/renderer.hpp"
#include "walk_content.hpp"

namespace walk {

// Fills the uniform block that a struct of the generated header stands for.
template <typename Block>
void setBlock(kiln::render::Renderer& renderer, const Block& block) {
  renderer.setBlock(blocks::nameOf<Block>, std::as_bytes(std::span(&block, 1)));
}

}  // namespace walk
