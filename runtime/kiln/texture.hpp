#pragma once

#include "kiln/container.hpp"

namespace kiln {

// The values below 256 are Direct3D's DXGI_FORMAT. infoOf has each API's own number.
enum class TextureFormat : std::uint32_t {
  Rgba16f = 10,
  Rgba8 = 28,
  Rgba8Srgb = 29,
  R8 = 61,
  Bc1 = 71,
  Bc1Srgb = 72,
  Bc3 = 77,
  Bc3Srgb = 78,
  Bc4 = 80,
  Bc5 = 83,
  Bc6h = 95,  // Its numbers are half floats with no sign.
  Bc7 = 98,
  Bc7Srgb = 99,
  Etc2Rgb = 256,
  Etc2RgbSrgb,
  Etc2Rgba,
  Etc2RgbaSrgb,
  EacR11,
  EacRg11,
  Astc4x4,
  Astc4x4Srgb,
  Astc5x5,
  Astc5x5Srgb,
  Astc6x6,
  Astc6x6Srgb,
  Astc8x8,
  Astc8x8Srgb,
  Astc10x10,
  Astc10x10Srgb,
  Astc12x12,
  Astc12x12Srgb,
};

struct TextureFormatInfo {
  const char* name = "unknown";
  std::uint32_t blockSide = 1;  // The width and height of a block, in texels.
  // The bytes in one block, or 0 for a format that this runtime does not know.
  std::uint32_t blockSize = 0;
  bool isSrgb = false;
  std::uint32_t glFormat = 0;    // The internal format, for OpenGL and OpenGL ES.
  std::uint32_t dxgiFormat = 0;  // Direct3D has none for ETC2, EAC and ASTC.
  std::uint32_t vkFormat = 0;
  TextureFormat format{};
};

// clang-format off
inline constexpr TextureFormatInfo textureFormats[] = {
    {"rgba16f", 1, 8, false, 0x881A, 10, 97, TextureFormat::Rgba16f},
    {"rgba8", 1, 4, false, 0x8058, 28, 37, TextureFormat::Rgba8},
    {"rgba8", 1, 4, true, 0x8C43, 29, 43, TextureFormat::Rgba8Srgb},
    {"r8", 1, 1, false, 0x8229, 61, 9, TextureFormat::R8},
    {"bc1", 4, 8, false, 0x83F1, 71, 133, TextureFormat::Bc1},
    {"bc1", 4, 8, true, 0x8C4D, 72, 134, TextureFormat::Bc1Srgb},
    {"bc3", 4, 16, false, 0x83F3, 77, 137, TextureFormat::Bc3},
    {"bc3", 4, 16, true, 0x8C4F, 78, 138, TextureFormat::Bc3Srgb},
    {"bc4", 4, 8, false, 0x8DBB, 80, 139, TextureFormat::Bc4},
    {"bc5", 4, 16, false, 0x8DBD, 83, 141, TextureFormat::Bc5},
    {"bc6h", 4, 16, false, 0x8E8F, 95, 143, TextureFormat::Bc6h},
    {"bc7", 4, 16, false, 0x8E8C, 98, 145, TextureFormat::Bc7},
    {"bc7", 4, 16, true, 0x8E8D, 99, 146, TextureFormat::Bc7Srgb},
    {"etc2_rgb", 4, 8, false, 0x9274, 0, 147, TextureFormat::Etc2Rgb},
    {"etc2_rgb", 4, 8, true, 0x9275, 0, 148, TextureFormat::Etc2RgbSrgb},
    {"etc2_rgba", 4, 16, false, 0x9278, 0, 151, TextureFormat::Etc2Rgba},
    {"etc2_rgba", 4, 16, true, 0x9279, 0, 152, TextureFormat::Etc2RgbaSrgb},
    {"eac_r11", 4, 8, false, 0x9270, 0, 153, TextureFormat::EacR11},
    {"eac_rg11", 4, 16, false, 0x9272, 0, 155, TextureFormat::EacRg11},
    {"astc_4x4", 4, 16, false, 0x93B0, 0, 157, TextureFormat::Astc4x4},
    {"astc_4x4", 4, 16, true, 0x93D0, 0, 158, TextureFormat::Astc4x4Srgb},
    {"astc_5x5", 5, 16, false, 0x93B2, 0, 161, TextureFormat::Astc5x5},
    {"astc_5x5", 5, 16, true, 0x93D2, 0, 162, TextureFormat::Astc5x5Srgb},
    {"astc_6x6", 6, 16, false, 0x93B4, 0, 165, TextureFormat::Astc6x6},
    {"astc_6x6", 6, 16, true, 0x93D4, 0, 166, TextureFormat::Astc6x6Srgb},
    {"astc_8x8", 8, 16, false, 0x93B7, 0, 171, TextureFormat::Astc8x8},
    {"astc_8x8", 8, 16, true, 0x93D7, 0, 172, TextureFormat::Astc8x8Srgb},
    {"astc_10x10", 10, 16, false, 0x93BB, 0, 179, TextureFormat::Astc10x10},
    {"astc_10x10", 10, 16, true, 0x93DB, 0, 180, TextureFormat::Astc10x10Srgb},
    {"astc_12x12", 12, 16, false, 0x93BD, 0, 183, TextureFormat::Astc12x12},
    {"astc_12x12", 12, 16, true, 0x93DD, 0, 184, TextureFormat::Astc12x12Srgb},
};
// clang-format on

constexpr TextureFormatInfo infoOf(TextureFormat format) {
  for (const TextureFormatInfo& info : textureFormats) {
    if (info.format == format) return info;
  }
  return {};
}

inline constexpr std::uint32_t maxTextureSide = 16384;
inline constexpr std::uint32_t maxTextureImages = 2048;  // That is its layers times its faces.

// Rows of blocks, from the top down.
struct TextureLevel {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t rowSize;  // The bytes in one row.
  std::uint32_t rowCount;
  Bytes data;

  std::size_t size() const { return std::size_t{rowSize} * rowCount; }
};

// It points into the bytes that it was made from, and they hold every level of every image whole.
struct TextureView {
  TextureFormat format;
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t levelCount;
  Bytes data;
  // A cube has six faces, in the order +x, -x, +y, -y, +z, -z. Every API takes them as they are.
  std::uint32_t faceCount = 1;
  std::uint32_t layerCount = 1;  // An array has more than one.
  bool isPremultiplied = false;
  // The root mean square of what the encoding changed in level 0, in steps of 1/255. Only a file
  // that Kiln has encoded has one above 0.
  float error = 0;
  Bytes ktxLevels;  // The Ktx2Level records of a .ktx2, whose offsets are into `data`.

  std::uint32_t imageCount() const { return layerCount * faceCount; }
  // `image` is layer * faceCount + face.
  TextureLevel level(std::uint32_t number, std::uint32_t image = 0) const;
  // Returns a level's sizes without its data.
  TextureLevel shapeOf(std::uint32_t number) const;
};

// Takes a .dds that has the DX10 header, or a .ktx2 with no supercompression, in one of the formats
// above. It reads all of a file of Kiln's once, for the checksum.
Result<TextureView> viewTexture(Bytes file);

inline constexpr Tag ddsMagic{'D', 'D', 'S', ' '};

// Each image's levels follow it. Kiln's mark, checksum and error are in words that DDS keeps for
// writers.
struct DdsHeader {
  static constexpr std::uint32_t cubeFlag = 4;
  static constexpr std::uint32_t premultiplied = 2;  // A value of alphaMode.

  Tag magic = ddsMagic;
  std::uint32_t size = 124;
  std::uint32_t flags = 0;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t pitchOrLinearSize = 0;
  std::uint32_t depth = 0;
  std::uint32_t levelCount = 0;
  std::array<std::uint32_t, 2> checksum{};
  Tag mark = fileMagic;
  float error = 0;
  std::array<std::uint32_t, 7> reserved{};
  std::uint32_t pixelFormatSize = 32;
  std::uint32_t pixelFormatFlags = 4;  // The flag 4 says that the format is given by a FourCC.
  Tag fourCc{'D', 'X', '1', '0'};
  std::array<std::uint32_t, 5> masks{};
  std::array<std::uint32_t, 5> capabilities{};
  TextureFormat format{};
  std::uint32_t dimension = 3;  // 2D.
  std::uint32_t cubeFlags = 0;
  std::uint32_t arraySize = 1;
  std::uint32_t alphaMode = 0;
};
static_assert(sizeof(DdsHeader) == 148);

// XXH3-64 of the bytes before the checksum, exclusive-or that of the bytes after the mark.
std::uint64_t ddsChecksumOf(Bytes file);

inline constexpr std::string_view ktx2Magic = "\xABKTX 20\xBB\r\n\x1A\n";

// This follows the magic, and a Ktx2Level for each level follows it.
struct Ktx2Header {
  std::uint32_t vkFormat;
  std::uint32_t typeSize;
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t depth;
  std::uint32_t layerCount;  // It is 0 for a texture that is no array.
  std::uint32_t faceCount;
  std::uint32_t levelCount;
  std::uint32_t supercompression;
  std::uint32_t descriptorOffset;
  std::uint32_t descriptorSize;
  std::uint32_t keysOffset;
  std::uint32_t keysSize;
  std::array<std::uint32_t, 4> globalData;
};
static_assert(sizeof(Ktx2Header) == 68);

// It holds that level of each image, one after another.
struct Ktx2Level {
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t plainSize;
};

// Kiln's .ktx2 has two keys: KTXwriter with this text, and a key whose value is a Ktx2Seal. With
// its NUL that key has eight bytes, since the format wants the numbers after it aligned.
inline constexpr std::string_view ktx2Writer = "Kiln";
inline constexpr std::string_view ktx2SealKey = "KilnSum";

struct Ktx2Seal {
  std::array<std::uint32_t, 2>
      checksum;  // XXH3-64 of the bytes before it, exclusive-or that of those after it.
  float error;
};

// Returns the value of a key, or no bytes. The file must be long enough for its header.
Bytes ktx2ValueOf(Bytes file, std::string_view key);
std::uint64_t ktx2ChecksumOf(Bytes file, Bytes seal);

// Whether the bytes start as a .dds or a .ktx2 does.
inline bool isTextureFile(std::string_view file) {
  return file.starts_with(textOf(ddsMagic)) || file.starts_with(ktx2Magic);
}

}  // namespace kiln
