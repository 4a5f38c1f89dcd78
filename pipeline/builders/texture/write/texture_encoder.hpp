#pragma once

#include "kiln/texture.hpp"
#include "pipeline/builders/texture/blocks/block.hpp"
#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

struct EncodingOptions {
  TextureFormat format;
  Effort effort;
  float alphaCutoff;  // This is for BC1, whose alpha is on or off.
  bool measures;
};

// Writes a level's blocks. If it measures, it returns the sum of the squared errors, in steps of
// 1/255, over the channels that the format has.
double encodeLevel(const Picture& picture, const EncodingOptions& options, std::uint8_t* out);

}  // namespace kiln::pipeline
