// The two kinds of half, of eight bytes each, that BC1 to BC5 are made of.
#pragma once

#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

// Only in BC1 may a half with its lesser end first have three colours and a clear one.
Block decodeColorHalf(const std::uint8_t* half, bool mayHaveHoles);
void decodeChannelHalf(const std::uint8_t* half, std::size_t channel, Block& block);

// Turns an encoded half into one whose texels are clear where the block's alpha is below `cutoff`.
// It returns false, and changes nothing, if the block has no such texel.
bool punchHoles(const Block& block, int cutoff, std::uint8_t* half);

}  // namespace kiln::pipeline
