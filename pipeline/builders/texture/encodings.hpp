#pragma once

#include <algorithm>

#include "kiln/texture.hpp"

namespace kiln::pipeline {

// A value of the setting `encoding`, with what it can hold.
struct Encoding {
  enum class Alpha : std::uint8_t { None, OnOrOff, Full };

  std::string_view name;
  TextureFormat format;
  TextureFormat colorFormat;  // For colours: the sRGB twin, where there is one.
  int colorChannels;          // 1 is red, 2 is red and green.
  Alpha alpha;
  bool holdsHdr = false;

  bool hasBlocks() const { return infoOf(format).blockSide > 1; }
};

inline constexpr Encoding encodingTable[] = {
    {"bc1", TextureFormat::Bc1, TextureFormat::Bc1Srgb, 3, Encoding::Alpha::OnOrOff},
    {"bc3", TextureFormat::Bc3, TextureFormat::Bc3Srgb, 3, Encoding::Alpha::Full},
    {"bc4", TextureFormat::Bc4, TextureFormat::Bc4, 1, Encoding::Alpha::None},
    {"bc5", TextureFormat::Bc5, TextureFormat::Bc5, 2, Encoding::Alpha::None},
    {"rgba8", TextureFormat::Rgba8, TextureFormat::Rgba8Srgb, 3, Encoding::Alpha::Full},
    {"rgba16f", TextureFormat::Rgba16f, TextureFormat::Rgba16f, 3, Encoding::Alpha::Full, true},
};

// Returns null if no encoding has the name, as for "auto".
constexpr const Encoding* findEncoding(std::string_view name) {
  const auto found = std::ranges::find(encodingTable, name, &Encoding::name);
  return found == std::end(encodingTable) ? nullptr : found;
}

}  // namespace kiln::pipeline
