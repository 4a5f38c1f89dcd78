#include "pipeline/builders/texture/texture_builder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/texture/image_reader.hpp"
#include "pipeline/builders/texture/mips.hpp"
#include "pipeline/builders/texture/texture_encoder.hpp"
#include "pipeline/builders/texture/texture_inspector.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

const Warning encodingLossWarning{"encoding_loss",
                                  "A texture's encoding cannot hold all that its image has.", true};
const Warning needsExtensionWarning{
    "needs_extension", "A texture for gles has an encoding that not every device samples."};
const Warning notNormalsWarning{"not_normals", "A normal map is grey, as a map of heights is.",
                                true};
const Warning stretchedWarning{"stretched", "A texture is stretched to whole blocks for d3d11."};

Image imageOf(const Job& job, Context& context) {
  const bool isSrgb = job.settings.word(usageSetting) == "color";
  const std::string_view image = job.settings.word(imageSetting);
  if (image == "white") return {pictureOf({1, 1}, {{1, 1, 1, 1}})};
  if (image == "flat") return {pictureOf({1, 1}, {{0.5F, 0.5F, 1, 1}})};
  SourceFile file = context.read(job.source);
  if (!image.empty())
    file.contents = embeddedImage(file, static_cast<std::size_t>(numberIn(image)), context);
  return readImage(file, isSrgb);
}

bool isWholeBlocks(Extent size) { return size.width % 4 == 0 && size.height % 4 == 0; }

Extent sizeWithin(Extent size, const Settings& settings) {
  const double longest = std::floor(settings.number(maxSizeSetting));
  const double scale = longest / std::max(size.width, size.height);
  if (scale >= 1) return size;
  const auto scaled = [&](double step) {
    const auto side = [&](double texels) {
      return static_cast<std::uint32_t>(step * std::max(std::round(scale * texels / step), 1.0));
    };
    return Extent{side(size.width), side(size.height)};
  };
  // It is resampled anyway, so it may as well fit whole blocks.
  const Extent inBlocks = scaled(4);
  const bool fitsBlocks = std::max(inBlocks.width, inBlocks.height) == longest &&
                          std::min(inBlocks.width, inBlocks.height) >= 16;
  return fitsBlocks && !settings.word(encodingSetting).starts_with("rgba") ? inBlocks : scaled(1);
}

// OBJ has one keyword for maps of heights and of normals.
void warnIfGrey(const Picture& picture, const Job& job, Context& context) {
  std::vector<Texel> row(picture.size.width);
  for (std::size_t y = 0; y < picture.size.height; ++y) {
    picture.readRow(y, row);
    if (std::ranges::any_of(row, [](const Texel& it) { return it[0] != it[1] || it[1] != it[2]; }))
      return;
  }
  context.report(
      notNormalsWarning.at({}, fmt::format("'{}' is used as a normal map, but is grey", job.source),
                           "if it holds heights, bake it to normals"));
}

std::string_view encodingFor(const Job& job, const Image& image, Extent size) {
  if (const std::string_view chosen = job.settings.word(encodingSetting); chosen != "auto")
    return chosen;
  if (image.isHdr) return "rgba16f";
  if (job.target == Target::Gles || !isWholeBlocks(size)) return "rgba8";
  if (job.settings.word(usageSetting) == "normal") return "bc5";
  return image.hasAlpha ? "bc3" : "bc1";
}

TextureFormat formatNamed(std::string_view encoding, bool isColor) {
  using enum TextureFormat;
  if (encoding == "bc1") return isColor ? Bc1Srgb : Bc1;
  if (encoding == "bc3") return isColor ? Bc3Srgb : Bc3;
  if (encoding == "rgba8") return isColor ? Rgba8Srgb : Rgba8;
  return encoding == "bc4" ? Bc4 : encoding == "bc5" ? Bc5 : Rgba16f;
}

// Returns the size that the target can take.
Extent checkEncoding(std::string_view encoding, const Image& image, Extent size, const Job& job,
                     Context& context) {
  const auto warn = [&](const Warning& warning, std::string_view cause, std::string remedy) {
    context.report(
        warning.at({}, fmt::format("'{}' is built as {}, which {}", job.source, encoding, cause),
                   std::move(remedy)));
  };
  if (image.isHdr && encoding != "rgba16f")
    warn(encodingLossWarning, "holds nothing brighter than 1", "use rgba16f");
  if (encoding == "bc1" && image.hasPartialAlpha && job.settings.number(alphaCutoffSetting) == 0)
    warn(encodingLossWarning, "makes each texel opaque or clear", "use bc3, or set alpha_cutoff");
  if (!encoding.starts_with("bc")) return size;
  if (job.target == Target::Gles)
    warn(needsExtensionWarning, "gles samples only with an extension",
         "give gles the encoding auto");
  if (job.target != Target::D3d11 || isWholeBlocks(size)) return size;
  const Extent whole{(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
  warn(stretchedWarning,
       fmt::format("d3d11 takes only in whole blocks, so it is stretched to {} x {}", whole.width,
                   whole.height),
       "make each side a multiple of 4");
  return whole;
}

std::vector<Picture> levelsOf(const Image& image, Extent size, const Settings& settings) {
  const std::string_view usage = settings.word(usageSetting);
  const bool isCutOut = usage == "color" && image.hasAlpha;
  const bool hasMips = settings.flag(mipsSetting);
  std::vector levels{resized(image.picture, size, isCutOut)};
  if (hasMips || isCutOut) levels = mipsOf(levels[0], isCutOut);
  // Whoever asks for plain texels gets the image's own.
  if (isCutOut)
    bleedIntoClear(std::span(levels).subspan(settings.word(encodingSetting).starts_with("rgba") &&
                                             levels.size() > 1));
  if (!hasMips) levels.resize(1);
  if (const double cutoff = settings.number(alphaCutoffSetting); cutoff > 0 && image.hasAlpha)
    keepCoverage(levels, image.picture, static_cast<float>(cutoff));
  if (usage == "normal") std::ranges::transform(levels, levels.begin(), renormalized);
  return levels;
}

std::string buildTexture(const Job& job, Context& context) {
  const Image image = imageOf(job, context);
  Extent size = sizeWithin(image.picture.size, job.settings);
  if (job.settings.word(usageSetting) == "normal") warnIfGrey(image.picture, job, context);
  const std::string_view encoding = encodingFor(job, image, size);
  size = checkEncoding(encoding, image, size, job, context);
  const auto cutoff = static_cast<float>(job.settings.number(alphaCutoffSetting));
  const TextureFormat format = formatNamed(encoding, job.settings.word(usageSetting) == "color");
  // Before its mips take their memory.
  requireAssetSize(
      sizeof(DdsHeader) + TextureView{format, size.width, size.height}.shapeOf(0).size(), job);
  return encodeTexture(levelsOf(image, size, job.settings), format, cutoff > 0 ? cutoff : 0.5F);
}

}  // namespace

const AssetType textureType{
    .name = "textures",
    .singular = "texture",
    .extensions = ".png .jpg .jpeg .tga .bmp .hdr",
    .settings = {&usageSetting, &encodingSetting, &mipsSetting, &maxSizeSetting,
                 &alphaCutoffSetting},
    .warnings = {&encodingLossWarning, &needsExtensionWarning, &notNormalsWarning,
                 &stretchedWarning},
    .outputPath =
        [](const Job& job) { return withTag(replaceExtension(job.source, ".dds"), job.part); },
    .build = buildTexture,
    .inspector = &textureInspector};

}  // namespace kiln::pipeline
