#include "pipeline/builders/texture/texture_settings.hpp"

#include <cmath>

namespace kiln::pipeline {

namespace {

std::vector<std::string_view> encodingNames() {
  std::vector<std::string_view> names{"auto", "best"};
  for (const Encoding& encoding : encodingTable) {
    if (encoding.name != names.back()) names.push_back(encoding.name);
  }
  return names;
}

// The table has ASTC's rows in the order of the setting's choices.
const Encoding* chosenEncoding(const Settings& settings) {
  const Encoding* first = findEncoding(settings.word(encodingSetting));
  return first != nullptr && first->family == Encoding::Family::Astc
             ? first + settings.choice<std::size_t>(astcBlockSetting)
             : first;
}

}  // namespace

const Setting alphaCutoffSetting{.name = "alpha_cutoff",
                                 .fallback = "0",
                                 .help =
                                     "Unless it is 0: the alpha below which a shader discards. "
                                     "Every level then covers as much as the image does.",
                                 .refine = [](Words& words, const Location& where) {
                                   checkNumber(words[0], "alpha_cutoff", 0, 1, where);
                                 }};
const Setting astcBlockSetting{
    .name = "astc_block",
    .choices = {"4x4", "5x5", "6x6", "8x8", "10x10", "12x12"},
    .fallback = "4x4",
    .help = "How many texels share the 16 bytes of a block of the encoding astc."};
const Setting effortSetting{
    .name = "effort",
    .choices = {"normal", "high"},
    .fallback = "normal",
    .help = "With high, an encoder takes about ten times as long for a smaller error."};
const Setting encodingSetting{
    .name = "encoding",
    .choices = encodingNames(),
    .fallback = "auto",
    .help =
        "How texels are stored. auto and best follow the usage, the alpha and the target; auto "
        "keeps to what the oldest devices sample."};
const Setting exifRotationSetting =
    flagSetting("exif_rotation", true,
                "Turn a photo as its EXIF data says. A model's images are never turned, since "
                "modelling programs do not turn them.");

const Setting fillClearSetting{
    .name = "fill_clear",
    .choices = {"auto", "true", "false"},
    .fallback = "auto",
    .help =
        "Treat a colour image's alpha as coverage: give clear texels the colour of their "
        "surroundings, and weigh mips by alpha. With auto, only if the clear texels are all black "
        "or all white, or alpha_cutoff is set."};

const Setting flipGreenSetting =
    flagSetting("flip_green", false,
                "Turn a normal map that was made for Direct3D's convention, with green down, into "
                "one with green up, or back.");
const Setting maxSizeSetting{
    .name = "max_size",
    .fallback = "16384",
    .help =
        "A longer side is scaled down to this. If that is a multiple of 4, the other is rounded to "
        "one too, unless the encoding has no blocks.",
    .refine = [](Words& words, const Location& where) {
      checkNumber(words[0], "max_size", 1, 16384, where);
    }};
const Setting mipsSetting = flagSetting("mips", true, "Add every level down to one texel.");
const Setting opaqueSetting =
    flagSetting("opaque", false, "Ignore the image's alpha, and keep all its colours.");
const Setting prefilterSetting{
    .name = "prefilter",
    .choices = {"none", "roughness", "irradiance"},
    .fallback = "none",
    .help =
        "For lighting with a cube. roughness blurs each mip for a rougher surface, and builds "
        "NAME@irradiance too. irradiance builds that small cube alone."};
const Setting premultiplySetting =
    flagSetting("premultiply", false, "Multiply each colour by its alpha, in linear light.");
const Setting tilingSetting =
    flagSetting("tiling", false,
                "Filter the mips of a texture that repeats more widely, and across its edges.");
const Setting usageSetting{
    .name = "usage",
    .choices = {"color", "normal", "data"},
    .fallback = "color",
    .help = "What the texels are: sRGB colours, directions, or other numbers."};

TextureOptions textureOptionsOf(const Settings& settings) {
  return {settings.choice<Usage>(usageSetting),
          chosenEncoding(settings),
          settings.word(encodingSetting) == "best",
          settings.choice<Effort>(effortSetting),
          settings.flag(mipsSetting),
          std::floor(settings.number(maxSizeSetting)),
          static_cast<float>(settings.number(alphaCutoffSetting)),
          settings.word(fillClearSetting) == "auto"
              ? std::nullopt
              : std::optional(settings.flag(fillClearSetting)),
          settings.flag(opaqueSetting),
          settings.flag(exifRotationSetting),
          settings.flag(flipGreenSetting),
          settings.flag(premultiplySetting),
          settings.flag(tilingSetting),
          settings.choice<Prefilter>(prefilterSetting)};
}

}  // namespace kiln::pipeline
