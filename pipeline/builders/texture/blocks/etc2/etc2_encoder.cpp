#include <memory>
#include <vector>

#include <etc2comp/EtcImage.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/texture/blocks/etc2/etc2.hpp"

namespace kiln::pipeline {
namespace {

using EtcFormat = Etc::Image::Format;

// Encodes the blocks as one column, after `change` has had each texel.
std::unique_ptr<std::uint8_t[]> etc2BitsOf(std::span<const Block> blocks, EtcFormat format,
                                           Effort effort, void (*change)(std::span<float, 4>)) {
  std::vector<float> numbers;
  numbers.reserve(64 * blocks.size());
  for (const Block& block : blocks) {
    for (const auto& texel : block) {
      for (const std::uint8_t byte : texel) numbers.push_back(static_cast<float>(byte) / 255);
      change(std::span(numbers).last<4>());
    }
  }
  Etc::Image image(numbers.data(), 4, static_cast<unsigned>(4 * blocks.size()), Etc::NUMERIC);
  // The library's effort is the share of the blocks, the worst first, that it goes on improving.
  const auto status = image.Encode(format, Etc::NUMERIC, effort == Effort::High ? 60 : 10, 1, 1);
  std::unique_ptr<std::uint8_t[]> bits(image.GetEncodingBits());
  if (status >= Etc::Image::ERROR_THRESHOLD) fail({}, "the ETC2 encoder has failed");
  return bits;
}

}  // namespace

// The library drops the colours of a clear block, so colours and alpha are encoded apart.
void encodeEtc2(std::span<const Block> blocks, TextureFormat format, Effort effort,
                std::uint8_t* out) {
  const auto makeOpaque = [](std::span<float, 4> texel) { texel[3] = 1; };
  const auto makeBlack = [](std::span<float, 4> texel) { texel[0] = texel[1] = texel[2] = 0; };
  const bool hasAlpha = format == TextureFormat::Etc2Rgba || format == TextureFormat::Etc2RgbaSrgb;
  const EtcFormat own = format == TextureFormat::EacR11    ? EtcFormat::R11
                        : format == TextureFormat::EacRg11 ? EtcFormat::RG11
                                                           : EtcFormat::RGB8;
  const auto colors = etc2BitsOf(blocks, own, effort, makeOpaque);
  if (!hasAlpha)
    return void(std::memcpy(out, colors.get(), blocks.size() * infoOf(format).blockSize));
  std::memcpy(out, etc2BitsOf(blocks, EtcFormat::RGBA8, effort, makeBlack).get(),
              16 * blocks.size());
  for (std::size_t number = 0; number < blocks.size(); ++number)
    std::memcpy(out + 16 * number + 8, &colors[8 * number], 8);
}

}  // namespace kiln::pipeline
