// Reads the texels of every format back, for measuring, for `kiln view`, and for sources that are
// encoded already.
#pragma once

#include <memory>

#include "kiln/texture.hpp"
#include "pipeline/builders/texture/blocks/block.hpp"
#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

constexpr bool holdsFloats(TextureFormat format) {
  return format == TextureFormat::Rgba16f || format == TextureFormat::Bc6h;
}

inline constexpr std::size_t mostTexelsInBlock = std::size_t{12} * 12;

// For a format that holds no floats. It fills four bytes for each texel of the block, by rows.
void decodeToBytes(const TextureFormatInfo& info, const std::uint8_t* block, std::uint8_t* texels,
                   Effort effort = Effort::Normal);
// For any format. The numbers are as they are stored, so sRGB is not undone.
void decodeToFloats(const TextureFormatInfo& info, const std::uint8_t* block, Texel* texels);

// Returns a picture of a level's stored numbers. `owner` keeps the level's bytes alive.
Picture pictureOfLevel(TextureFormat format, const TextureLevel& level,
                       std::shared_ptr<const void> owner);

}  // namespace kiln::pipeline
