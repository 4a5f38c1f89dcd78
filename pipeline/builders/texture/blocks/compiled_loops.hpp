// The loops at the width of the source that includes this.
#pragma once

#include <memory>

#include "pipeline/builders/texture/blocks/bc1_search.hpp"
#include "pipeline/builders/texture/blocks/bc7_search.hpp"
#include "pipeline/builders/texture/blocks/block_loops.hpp"

namespace kiln::pipeline {
namespace {

template <Effort OwnEffort>
double encodeBc7With(const Block* blocks, std::size_t count, std::uint8_t* out) {
  const auto search = std::make_unique_for_overwrite<Bc7Search<OwnEffort>>();
  double error = 0;
  for (std::size_t first = 0; first < count; first += search->mostBlocks)
    error += search->encode(blocks + first, std::min(search->mostBlocks, count - first),
                            out + first * sizeof(BlockBits));
  return error;
}

inline constexpr BlockLoops compiledBlockLoops{
    encodeColorHalves, encodeChannelHalves,
    [](const Block* blocks, std::size_t count, Effort effort, std::uint8_t* out) {
      return (effort == Effort::High ? encodeBc7With<Effort::High>
                                     : encodeBc7With<Effort::Normal>)(blocks, count, out);
    }};

}  // namespace
}  // namespace kiln::pipeline
