// ETC2 and EAC, which every OpenGL ES 3 device samples. The library Etc2Comp encodes them.
#pragma once

#include <span>

#include "kiln/texture.hpp"
#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

void encodeEtc2(std::span<const Block> blocks, TextureFormat format, Effort effort,
                std::uint8_t* out);
// EAC's eleven bits are rounded to eight.
Block decodeEtc2(const std::uint8_t* bits, TextureFormat format);

}  // namespace kiln::pipeline
