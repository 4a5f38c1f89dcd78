#pragma once

#include <algorithm>

#include "kiln/texture.hpp"

namespace kiln::pipeline {

// A pair of formats that store texels alike, with what they can hold.
struct Encoding {
  enum class Alpha : std::uint8_t { None, OnOrOff, Full };
  enum class Family : std::uint8_t { Plain, Bc, Etc2, Astc };

  std::string_view
      name;  // The value of the setting `encoding`. ETC2 and ASTC have several rows each.
  Family family;
  TextureFormat format;
  TextureFormat colorFormat;  // For colours: the sRGB twin, where there is one.
  int colorChannels;          // 1 is red, 2 is red and green.
  Alpha alpha;
  bool holdsHdr = false;

  bool hasBlocks() const { return family != Family::Plain; }
  bool needsKtx2() const { return family >= Family::Etc2; }
};

// clang-format off
inline constexpr auto encodingTable = [] {
  using Alpha = Encoding::Alpha;
  using Family = Encoding::Family;
  using enum TextureFormat;
  return std::to_array<Encoding>({
      {"bc1", Family::Bc, Bc1, Bc1Srgb, 3, Alpha::OnOrOff},
      {"bc3", Family::Bc, Bc3, Bc3Srgb, 3, Alpha::Full},
      {"bc4", Family::Bc, Bc4, Bc4, 1, Alpha::None},
      {"bc5", Family::Bc, Bc5, Bc5, 2, Alpha::None},
      {"bc6h", Family::Bc, Bc6h, Bc6h, 3, Alpha::None, true},
      {"bc7", Family::Bc, Bc7, Bc7Srgb, 3, Alpha::Full},
      {"etc2", Family::Etc2, Etc2Rgb, Etc2RgbSrgb, 3, Alpha::None},
      {"etc2", Family::Etc2, Etc2Rgba, Etc2RgbaSrgb, 3, Alpha::Full},
      {"etc2", Family::Etc2, EacR11, EacR11, 1, Alpha::None},
      {"etc2", Family::Etc2, EacRg11, EacRg11, 2, Alpha::None},
      {"astc", Family::Astc, Astc4x4, Astc4x4Srgb, 3, Alpha::Full},
      {"astc", Family::Astc, Astc5x5, Astc5x5Srgb, 3, Alpha::Full},
      {"astc", Family::Astc, Astc6x6, Astc6x6Srgb, 3, Alpha::Full},
      {"astc", Family::Astc, Astc8x8, Astc8x8Srgb, 3, Alpha::Full},
      {"astc", Family::Astc, Astc10x10, Astc10x10Srgb, 3, Alpha::Full},
      {"astc", Family::Astc, Astc12x12, Astc12x12Srgb, 3, Alpha::Full},
      {"r8", Family::Plain, R8, R8, 1, Alpha::None},
      {"rgba8", Family::Plain, Rgba8, Rgba8Srgb, 3, Alpha::Full},
      {"rgba16f", Family::Plain, Rgba16f, Rgba16f, 3, Alpha::Full, true}});
}();
// clang-format on

// Returns the first row with the name, or null if there is none, as for "auto".
constexpr const Encoding* findEncoding(std::string_view name) {
  const auto found = std::ranges::find(encodingTable, name, &Encoding::name);
  return found == encodingTable.end() ? nullptr : &*found;
}

constexpr const Encoding& encodingOf(TextureFormat format) {
  return *std::ranges::find_if(encodingTable, [&](const Encoding& it) {
    return it.format == format || it.colorFormat == format;
  });
}

}  // namespace kiln::pipeline
