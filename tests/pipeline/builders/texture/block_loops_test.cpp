#include "pipeline/builders/texture/blocks/block_loops.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include "pipeline/builders/texture/blocks/bc7_format.hpp"

namespace kiln::pipeline {
namespace {

// Each block has up to three colours and some noise. Every other one is opaque.
std::vector<Block> mixedBlocks(std::size_t count) {
  std::mt19937 choices(1);
  std::vector<Block> blocks(count);
  for (std::size_t number = 0; number < count; ++number) {
    std::array<std::array<int, 4>, 3> colors;
    for (std::size_t at = 0; at < 12; ++at)
      colors[at / 4][at % 4] = static_cast<int>(choices() % 320) - 32;
    const std::size_t colorCount = 1 + choices() % 3;
    const std::size_t noise = 1U << choices() % 7;
    for (std::size_t at = 0; at < 64; ++at) {
      const int value = colors[at * colorCount / 64][at % 4] + static_cast<int>(choices() % noise);
      blocks[number][at / 4][at % 4] = static_cast<std::uint8_t>(
          at % 4 == 3 && number % 2 == 0 ? 255 : std::clamp(value, 0, 255));
    }
  }
  return blocks;
}

std::vector<std::uint8_t> encodedInEachWay(const BlockLoops& loops, std::span<const Block> blocks,
                                           Effort effort) {
  std::vector<std::uint8_t> bytes(32 * blocks.size());
  loops.encodeColors(blocks.data(), blocks.size(), effort, bytes.data(), 16);
  loops.encodeChannel(blocks.data(), blocks.size(), 3, effort, &bytes[8], 16);
  loops.encodeBc7(blocks.data(), blocks.size(), effort, &bytes[16 * blocks.size()]);
  return bytes;
}

TEST(BlockLoops, EveryWidthOfVectorGivesThePlainCodesBytes) {
  const std::vector<Block> blocks = mixedBlocks(301);
  ASSERT_GT(usableBlockLoops().size(), 1U);
  for (const Effort effort : {Effort::Normal, Effort::High}) {
    const std::vector<std::uint8_t> plain =
        encodedInEachWay(*usableBlockLoops().front(), blocks, effort);
    for (const BlockLoops* loops : usableBlockLoops().subspan(1))
      EXPECT_TRUE(encodedInEachWay(*loops, blocks, effort) == plain);
  }
}

TEST(BlockLoops, Bc7UsesEveryModeAndKnowsItsExactError) {
  const std::vector<Block> blocks = mixedBlocks(600);
  std::vector<BlockBits> bits(blocks.size());
  const double claimed = usableBlockLoops().back()->encodeBc7(
      blocks.data(), blocks.size(), Effort::High, reinterpret_cast<std::uint8_t*>(bits.data()));
  double error = 0;
  unsigned modes = 0;
  for (std::size_t number = 0; number < blocks.size(); ++number) {
    const Block decoded = decodeBc7(bits[number]);
    modes |= 1U << std::countr_zero(bits[number][0]);
    for (std::size_t at = 0; at < 64; ++at)
      error += std::pow(decoded[at / 4][at % 4] - blocks[number][at / 4][at % 4], 2);
  }
  EXPECT_EQ(claimed, error);
  EXPECT_EQ(modes, 255U);
}

}  // namespace
}  // namespace kiln::pipeline
