#include "pipeline/builders/texture/texture_settings.hpp"

#include <cmath>

namespace kiln::pipeline {

namespace {

std::vector<std::string_view> encodingNames() {
  std::vector<std::string_view> names{"auto"};
  for (const Encoding& encoding : encodingTable) names.push_back(encoding.name);
  return names;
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
const Setting encodingSetting{
    .name = "encoding",
    .choices = encodingNames(),
    .fallback = "auto",
    .help = "How texels are stored. With auto it follows the usage, the alpha and the target."};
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

const Setting maxSizeSetting{
    .name = "max_size",
    .fallback = "16384",
    .help =
        "A longer side is scaled down to this. If that is a multiple of 4, the other is rounded to "
        "one too, unless the encoding is rgba8 or rgba16f.",
    .refine = [](Words& words, const Location& where) {
      checkNumber(words[0], "max_size", 1, 16384, where);
    }};
const Setting mipsSetting = flagSetting("mips", true, "Add every level down to one texel.");
const Setting opaqueSetting =
    flagSetting("opaque", false, "Ignore the image's alpha, and keep all its colours.");
const Setting usageSetting{
    .name = "usage",
    .choices = {"color", "normal", "data"},
    .fallback = "color",
    .help = "What the texels are: sRGB colours, directions, or other numbers."};

TextureOptions textureOptionsOf(const Settings& settings) {
  return {settings.choice<Usage>(usageSetting),
          findEncoding(settings.word(encodingSetting)),
          settings.flag(mipsSetting),
          std::floor(settings.number(maxSizeSetting)),
          static_cast<float>(settings.number(alphaCutoffSetting)),
          settings.word(fillClearSetting) == "auto"
              ? std::nullopt
              : std::optional(settings.flag(fillClearSetting)),
          settings.flag(opaqueSetting),
          settings.flag(exifRotationSetting)};
}

}  // namespace kiln::pipeline
