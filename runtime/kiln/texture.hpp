#pragma once

#include "kiln/container.hpp"

namespace kiln {

// The values are Direct3D's DXGI_FORMAT.
enum class TextureFormat : std::uint32_t {
  Rgba16f = 10,
  Rgba8 = 28,
  Rgba8Srgb = 29,
  Bc1 = 71,
  Bc1Srgb = 72,
  Bc3 = 77,
  Bc3Srgb = 78,
  Bc4 = 80,
  Bc5 = 83,
};

struct TextureFormatInfo {
  const char* name;
  std::uint32_t blockSide;  // The width and height of a block, in texels.
  // The bytes in one block, or 0 for a format that this runtime does not know.
  std::uint32_t blockSize;
  bool isSrgb = false;
};

constexpr TextureFormatInfo infoOf(TextureFormat format) {
  switch (format) {
    case TextureFormat::Rgba16f: return {"rgba16f", 1, 8};
    case TextureFormat::Rgba8: return {"rgba8", 1, 4};
    case TextureFormat::Rgba8Srgb: return {"rgba8", 1, 4, true};
    case TextureFormat::Bc1: return {"bc1", 4, 8};
    case TextureFormat::Bc1Srgb: return {"bc1", 4, 8, true};
    case TextureFormat::Bc3: return {"bc3", 4, 16};
    case TextureFormat::Bc3Srgb: return {"bc3", 4, 16, true};
    case TextureFormat::Bc4: return {"bc4", 4, 8};
    case TextureFormat::Bc5: return {"bc5", 4, 16};
  }
  return {"unknown", 1, 0};
}

inline constexpr std::uint32_t maxTextureSide = 16384;

// Rows of blocks, from the top down.
struct TextureLevel {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t rowSize;  // The bytes in one row.
  std::uint32_t rowCount;
  Bytes data;

  std::size_t size() const { return std::size_t{rowSize} * rowCount; }
};

// It points into the bytes that it was made from, and they hold every level whole.
struct TextureView {
  TextureFormat format;
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t levelCount;
  Bytes data;

  TextureLevel level(std::uint32_t number) const;
  // Returns a level's sizes without its data.
  TextureLevel shapeOf(std::uint32_t number) const;
};

// Takes any 2D .dds that has the DX10 header and one of the formats above.
Result<TextureView> viewTexture(Bytes file);

inline constexpr Tag ddsMagic{'D', 'D', 'S', ' '};

// The levels follow it. Kiln's mark and checksum are in words that DDS keeps for writers.
struct DdsHeader {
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
  std::array<std::uint32_t, 8> reserved{};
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

}  // namespace kiln
