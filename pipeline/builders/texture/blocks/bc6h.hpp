// BC6H holds red, green and blue as half floats with no sign. It blends their bits as if they were
// whole numbers, which is nearly a logarithmic scale, and so the encoder's errors are relative.
#pragma once

#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

// The bits of each texel's three half floats, of which none is negative, infinite or NaN.
using HalfBlock = std::array<std::array<std::uint16_t, 3>, 16>;

BlockBits encodeBc6h(const HalfBlock& block, Effort effort);
HalfBlock decodeBc6h(const BlockBits& bits);

}  // namespace kiln::pipeline
