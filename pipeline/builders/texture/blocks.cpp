#include "pipeline/builders/texture/blocks.hpp"

#include <algorithm>
#include <utility>

#include <stb_dxt.h>

namespace kiln::pipeline {
namespace {

int distanceTo(const Block& block, std::size_t texel, unsigned first, unsigned second) {
  int sum = 0;
  std::size_t at = 4 * texel;
  for (const auto& [shift, mask] : {std::pair(11U, 31U), {5, 63}, {0, 31}}) {
    const auto mean =
        static_cast<int>(((first >> shift & mask) + (second >> shift & mask)) * 255 / (2 * mask));
    const int gap = mean - block[at++];
    sum += gap * gap;
  }
  return sum;
}

// stb knows only the mode with four colours. With its two ends in the other order, a block has
// three and a clear one.
void punchHoles(const Block& block, int cutoff, std::uint8_t* out) {
  std::array<std::uint16_t, 2> ends;
  std::memcpy(&ends, out, sizeof(ends));
  std::ranges::sort(ends);
  std::uint32_t choices = 0;
  for (std::size_t texel = 0; texel < 16; ++texel) {
    const std::array distances{
        distanceTo(block, texel, ends[0], ends[0]), distanceTo(block, texel, ends[1], ends[1]),
        distanceTo(block, texel, ends[0], ends[1]), block[4 * texel + 3] < cutoff ? -1 : INT32_MAX};
    choices |= static_cast<std::uint32_t>(std::ranges::min_element(distances) - distances.begin())
               << 2 * texel;
  }
  std::memcpy(out, &ends, sizeof(ends));
  std::memcpy(out + sizeof(ends), &choices, sizeof(choices));
}

void compressBc1(const Block& block, int cutoff, std::uint8_t* out) {
  Block opaque = block;  // stb wants one alpha throughout.
  bool hasHoles = false;
  for (std::size_t at = 3; at < opaque.size(); at += 4)
    hasHoles |= std::exchange(opaque[at], 255) < cutoff;
  stb_compress_dxt_block(out, opaque.data(), 0, STB_DXT_HIGHQUAL);
  if (hasHoles) punchHoles(block, cutoff, out);
}

void compressChannel(const Block& block, std::size_t channel, std::uint8_t* out) {
  std::array<std::uint8_t, 16> values;
  for (std::size_t texel = 0; texel < values.size(); ++texel)
    values[texel] = block[4 * texel + channel];
  stb_compress_bc4_block(out, values.data());
}

}  // namespace

void compressBlock(const Block& block, TextureFormat format, int cutoff, std::uint8_t* out) {
  if (format == TextureFormat::Bc1 || format == TextureFormat::Bc1Srgb)
    return compressBc1(block, cutoff, out);
  if (format == TextureFormat::Bc3 || format == TextureFormat::Bc3Srgb)
    return stb_compress_dxt_block(out, block.data(), 1, STB_DXT_HIGHQUAL);
  compressChannel(block, 0, out);
  if (format == TextureFormat::Bc5) compressChannel(block, 1, out + 8);
}

}  // namespace kiln::pipeline
