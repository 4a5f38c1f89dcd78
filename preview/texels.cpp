#include "preview/texels.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/builders/srgb.hpp"
#include "pipeline/builders/texture/blocks/block_decoder.hpp"

namespace kiln::preview {
namespace {

Color colorOfLight(const pipeline::Texel& texel) {
  Color color;
  for (std::size_t at = 0; at < 4; ++at) {
    const double value = texel[at] > 0 ? std::min(texel[at], 1.0F) : 0;
    color[at] = static_cast<std::uint8_t>(
        std::lround(255 * (at < 3 ? pipeline::srgbFromLinear(value) : value)));
  }
  return color;
}

struct DecodedBlock {
  void decode(TextureFormatInfo blockInfo, Bytes block) {
    info = blockInfo;
    std::memcpy(bytes.data(), block.data(), block.size());
    if (!pipeline::holdsFloats(info.format))
      return pipeline::decodeToBytes(info, bytes.data(), texels[0].data());
    std::array<pipeline::Texel, 16> light;
    pipeline::decodeToFloats(info, bytes.data(), light.data());
    std::transform(light.data(), light.data() + std::size_t{info.blockSide} * info.blockSide,
                   texels.begin(), colorOfLight);
  }

  TextureFormatInfo info;
  pipeline::BlockBits bytes{};
  std::array<Color, pipeline::mostTexelsInBlock> texels{};
};

}  // namespace

// The next texel is often in the same block, so each thread keeps its last one.
Color texelAt(TextureFormat format, const TextureLevel& level, std::uint32_t x, std::uint32_t y) {
  thread_local DecodedBlock last;
  const TextureFormatInfo info = last.info.format == format ? last.info : infoOf(format);
  const std::size_t side = info.blockSide;
  const Bytes block =
      level.data.subspan(y / side * level.rowSize + x / side * info.blockSize, info.blockSize);
  if (last.info.format != format || std::memcmp(last.bytes.data(), block.data(), block.size()) != 0)
    last.decode(info, block);
  return last.texels[y % side * side + x % side];
}

}  // namespace kiln::preview
