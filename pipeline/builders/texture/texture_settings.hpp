#pragma once

#include "pipeline/builders/job.hpp"
#include "pipeline/builders/texture/blocks/block.hpp"
#include "pipeline/builders/texture/encodings.hpp"

namespace kiln::pipeline {

extern const Setting alphaCutoffSetting;
extern const Setting astcBlockSetting;
extern const Setting effortSetting;
extern const Setting encodingSetting;
extern const Setting exifRotationSetting;
extern const Setting fillClearSetting;
extern const Setting flipGreenSetting;
extern const Setting maxSizeSetting;
extern const Setting mipsSetting;
extern const Setting opaqueSetting;
extern const Setting prefilterSetting;
extern const Setting premultiplySetting;
extern const Setting tilingSetting;
extern const Setting usageSetting;

enum class Prefilter : std::uint8_t { None, Roughness, Irradiance };
enum class Usage : std::uint8_t { Color, Normal, Data };

// A texture's settings, parsed once for the builder.
struct TextureOptions {
  Usage usage;
  const Encoding* encoding;  // This is null for "auto" and "best".
  bool wantsBest;
  Effort effort;
  bool hasMips;
  double longestSide;
  float alphaCutoff;               // This is 0 if the texture has no cutoff.
  std::optional<bool> fillsClear;  // Nothing for auto.
  bool isOpaque;
  bool followsExif;
  bool flipsGreen;
  bool premultiplies;
  bool tiles;
  Prefilter prefilter;
  // No setting of a texture gives these two. They are for a page of sprites, where a later level,
  // or colours from far away, would mix one sprite into another.
  std::uint32_t mostLevels = UINT32_MAX;
  bool isFilledAlready = false;  // The clear texels have the colours that they should have.
};

TextureOptions textureOptionsOf(const Settings& settings);

}  // namespace kiln::pipeline
