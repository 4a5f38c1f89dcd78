// kiln-bench-bc7 normal|high FILE WIDTH OUT times Kiln's BC7 encoder beside stb_dxt's BC3 at high
// quality, on one thread. FILE has rows of RGBA bytes, in whole blocks. It prints the times of
// stb and of Kiln, and writes Kiln's blocks to OUT.

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#define STB_DXT_IMPLEMENTATION
#include <cstring>

#include <stb_dxt.h>

#include "bench/turns.hpp"
#include "pipeline/builders/texture/blocks/block_loops.hpp"

namespace {

using namespace kiln::pipeline;

std::vector<Block> blocksOfFile(const std::string& path, std::size_t width) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  std::vector<Block> blocks(bytes.size() / sizeof(Block));
  for (std::size_t texel = 0; texel < 16 * blocks.size(); ++texel) {
    const std::size_t x = texel % width;
    const std::size_t y = texel / width;
    std::memcpy(&blocks[y / 4 * (width / 4) + x / 4][y % 4 * 4 + x % 4], &bytes[4 * texel], 4);
  }
  return blocks;
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const Effort effort = arguments.at(0) == "high" ? Effort::High : Effort::Normal;
  const std::vector<Block> blocks = blocksOfFile(arguments.at(1), std::stoul(arguments.at(2)));
  std::vector<std::uint8_t> out(16 * blocks.size());
  const auto withStb = [&](const char* /*nothing*/) {
    for (std::size_t at = 0; at < blocks.size(); ++at)
      stb_compress_dxt_block(&out[16 * at], blocks[at][0].data(), 1, STB_DXT_HIGHQUAL);
    return blocks.size();
  };
  const auto withKiln = [&](const char* /*nothing*/) {
    usableBlockLoops().back()->encodeBc7(blocks.data(), blocks.size(), effort, out.data());
    return blocks.size();
  };
  const int status = bench::timeInTurns({{withStb, "", 1}, {withKiln, "", 1}}, 5);
  std::ofstream(arguments.at(3), std::ios::binary)
      .write(reinterpret_cast<const char*>(out.data()), std::ssize(out));
  return status;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
