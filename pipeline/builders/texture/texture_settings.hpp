#pragma once

#include "pipeline/builders/job.hpp"
#include "pipeline/builders/texture/encodings.hpp"

namespace kiln::pipeline {

extern const Setting alphaCutoffSetting;
extern const Setting encodingSetting;
extern const Setting exifRotationSetting;
extern const Setting fillClearSetting;
extern const Setting maxSizeSetting;
extern const Setting mipsSetting;
extern const Setting opaqueSetting;
extern const Setting usageSetting;
enum class Usage : std::uint8_t { Color, Normal, Data };

// A texture's settings, parsed once for the builder.
struct TextureOptions {
  Usage usage;
  const Encoding* encoding;  // This is null for the encoding "auto".
  bool hasMips;
  double longestSide;
  float alphaCutoff;               // This is 0 if the texture has no cutoff.
  std::optional<bool> fillsClear;  // Nothing for auto.
  bool isOpaque;
  bool followsExif;
};

TextureOptions textureOptionsOf(const Settings& settings);

}  // namespace kiln::pipeline
