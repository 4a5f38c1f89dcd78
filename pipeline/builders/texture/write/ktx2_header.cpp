// The numbers are those of the specifications of KTX 2.0 and of Khronos's Data Format 1.3.

#include <vector>

#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/texture/encodings.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {
namespace {

// It says what some of a block's bits hold.
struct DescribedBits {
  std::uint16_t offset;
  std::uint8_t countLessOne;
  std::uint8_t channel;
  std::uint32_t position = 0;
  std::uint32_t lower = 0;
  std::uint32_t upper = UINT32_MAX;
};

// Only plain texels, ETC2 and ASTC are written to a .ktx2.
std::vector<DescribedBits> bitsOfBlock(const TextureFormatInfo& info, const Encoding& encoding) {
  const std::uint8_t alpha =
      info.isSrgb ? 0x1F : 0x0F;  // 0x10 marks alpha as linear in an sRGB format.
  constexpr std::uint8_t etc2Color = 2;
  if (encoding.family == Encoding::Family::Astc) return {{0, 127, 0}};
  if (encoding.family == Encoding::Family::Etc2) {
    if (encoding.colorChannels == 1) return {{0, 63, 0}};
    if (encoding.colorChannels == 2) return {{0, 63, 0}, {64, 63, 1}};
    if (encoding.alpha == Encoding::Alpha::None) return {{0, 63, etc2Color}};
    return {{0, 63, alpha}, {64, 63, etc2Color}};
  }
  if (!encoding.holdsHdr)
    return {{0, 7, 0, 0, 0, 255},
            {8, 7, 1, 0, 0, 255},
            {16, 7, 2, 0, 0, 255},
            {24, 7, alpha, 0, 0, 255}};
  // These are signed floats, whose usual range is from -1 to 1.
  std::vector<DescribedBits> halves{{0, 15, 0xC0}, {16, 15, 0xC1}, {32, 15, 0xC2}, {48, 15, 0xCF}};
  for (DescribedBits& it : halves) {
    it.lower = std::bit_cast<std::uint32_t>(-1.0F);
    it.upper = std::bit_cast<std::uint32_t>(1.0F);
  }
  return halves;
}

std::string descriptorOf(const TextureView& shape) {
  const TextureFormatInfo info = infoOf(shape.format);
  const Encoding& encoding = encodingOf(shape.format);
  const std::vector<DescribedBits> bits = bitsOfBlock(info, encoding);
  const auto size = static_cast<std::uint32_t>(24 + bits.size() * sizeof(DescribedBits));
  const std::uint32_t model = encoding.family == Encoding::Family::Astc   ? 162
                              : encoding.family == Encoding::Family::Etc2 ? 161
                                                                          : 1;
  constexpr std::uint32_t version = 2;
  constexpr std::uint32_t primariesOfSrgb = 1;
  const std::uint32_t transfer = info.isSrgb ? 2 : 1;
  std::string bytes;
  appendRecord(bytes,
               std::array<std::uint32_t, 7>{4 + size, 0, version | size << 16,
                                            model | primariesOfSrgb << 8 | transfer << 16 |
                                                (shape.isPremultiplied ? 1U : 0U) << 24,
                                            (info.blockSide - 1) * 0x101, info.blockSize, 0});
  for (const DescribedBits& it : bits) appendRecord(bytes, it);
  return bytes;
}

void padTo(std::string& bytes, std::size_t step) {
  bytes.resize((bytes.size() + step - 1) / step * step);
}

std::string keysOfKiln() {
  std::string bytes;
  for (const auto& [key, value] :
       {std::pair(std::string_view("KTXwriter"), std::string(ktx2Writer) + '\0'),
        {ktx2SealKey, std::string(sizeof(Ktx2Seal), '\0')}}) {
    appendRecord(bytes, static_cast<std::uint32_t>(key.size() + 1 + value.size()));
    bytes.append(key).append(1, '\0').append(value);
    padTo(bytes, 4);
  }
  return bytes;
}

}  // namespace

// The smallest level comes first in the file, and last in the list.
std::string ktx2HeaderOf(const TextureView& shape) {
  const TextureFormatInfo info = infoOf(shape.format);
  const std::string descriptor = descriptorOf(shape);
  const std::string keys = keysOfKiln();
  const auto descriptorAt = static_cast<std::uint32_t>(ktx2Magic.size() + sizeof(Ktx2Header) +
                                                       shape.levelCount * sizeof(Ktx2Level));
  const auto keysAt = static_cast<std::uint32_t>(descriptorAt + descriptor.size());
  std::string bytes(ktx2Magic);
  appendRecord(
      bytes,
      Ktx2Header{info.vkFormat, shape.format == TextureFormat::Rgba16f ? 2U : 1U, shape.width,
                 shape.height, 0, shape.layerCount > 1 ? shape.layerCount : 0, shape.faceCount,
                 shape.levelCount, 0, descriptorAt, static_cast<std::uint32_t>(descriptor.size()),
                 keysAt, static_cast<std::uint32_t>(keys.size())});
  std::uint64_t end =
      (keysAt + keys.size() + info.blockSize - 1) / info.blockSize * info.blockSize +
      TextureFile::sizeOfTexels(shape);
  for (std::uint32_t number = 0; number < shape.levelCount; ++number) {
    const std::uint64_t size = shape.shapeOf(number).size() * shape.imageCount();
    appendRecord(bytes, Ktx2Level{end -= size, size, size});
  }
  bytes += descriptor + keys;
  padTo(bytes, info.blockSize);
  return bytes;
}

}  // namespace kiln::pipeline
