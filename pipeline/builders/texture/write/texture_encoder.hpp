#pragma once

#include <string>

#include "kiln/texture.hpp"
#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

// A whole .dds. `cutoff` is for BC1, whose alpha is on or off.
std::string encodeTexture(std::span<const Picture> levels, TextureFormat format, float cutoff);

}  // namespace kiln::pipeline
