// The encoders of BC1 to BC5 and of BC7. Texels meet this folder's files in this order:
//
//   block_loops.hpp    picks the widest vector instructions that the processor has (lanes.hpp)
//   bc7_search.hpp     chooses what to try for each block, from estimates.hpp
//   bc7_fit.hpp        fits each try, and bc1_search.hpp the older formats, both with line_fit.hpp
//   bc7_format.hpp     writes the bits
//
// bc6h.hpp, etc2.hpp and astc.hpp have the other encodings. block_decoder.hpp reads them all back.
#pragma once

#include <cstddef>
#include <span>

#include "pipeline/builders/texture/blocks/block.hpp"

namespace kiln::pipeline {

// Each encodes a run of blocks. The first two write eight bytes for a block, `stride` bytes apart.
struct BlockLoops {
  void (*encodeColors)(const Block* blocks, std::size_t count, Effort effort, std::uint8_t* out,
                       std::size_t stride);
  void (*encodeChannel)(const Block* blocks, std::size_t count, int channel, Effort effort,
                        std::uint8_t* out, std::size_t stride);
  // Returns the sum of the squared errors.
  double (*encodeBc7)(const Block* blocks, std::size_t count, Effort effort, std::uint8_t* out);
};

// The first takes one block at a time, in plain code, and the last is the fastest. All give the
// same bytes.
std::span<const BlockLoops* const> usableBlockLoops();

}  // namespace kiln::pipeline
