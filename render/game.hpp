// What both samples need to find their assets and to feed their shaders.
#pragma once

#include <bit>

#include <glm/ext/matrix_transform.hpp>

#include "render/renderer.hpp"

namespace kiln::render {

// Returns the folder of a game's data. An installed game has data/ or a pack beside it. In a build
// folder, each target's folder is beside it.
std::string installFolderFor(Target target);

// The arrays of a generated header hold the same numbers in the same order as glm's types.
inline auto arrayOf(const glm::vec3& vector) { return std::bit_cast<std::array<float, 3>>(vector); }
inline auto arrayOf(const glm::vec4& vector) { return std::bit_cast<std::array<float, 4>>(vector); }
inline auto arrayOf(const glm::mat4& matrix) {
  return std::bit_cast<std::array<std::array<float, 4>, 4>>(matrix);
}

// Takes a position as a quantized mesh stores it to the mesh's own space.
inline glm::mat4 storedToLocal(const Quantization& quantization) {
  return glm::scale(glm::translate(glm::mat4(1), std::bit_cast<glm::vec3>(quantization.offset)),
                    glm::vec3(quantization.scale));
}

}  // namespace kiln::render
