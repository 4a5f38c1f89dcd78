#include "pipeline/builders/texture/texture_builder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/texture/exif.hpp"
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

constexpr std::string_view exifPart = "(exif)";

Image imageOf(const Job& job, Context& context) {
  const bool isSrgb = job.settings.word(usageSetting) == "color";
  const std::string_view image = job.settings.word(imageSetting);
  if (image == "white") return {pictureOf({1, 1}, {{1, 1, 1, 1}})};
  if (image == "flat") return {pictureOf({1, 1}, {{0.5F, 0.5F, 1, 1}})};
  SourceFile file = context.read(job.source);
  if (!image.empty())
    file.contents = embeddedImage(file, static_cast<std::size_t>(numberIn(image)), context);
  return readImage(std::move(file), isSrgb,
                   image.empty() && job.settings.flag(exifRotationSetting));
}

bool isWholeBlocks(Extent size) { return size.width % 4 == 0 && size.height % 4 == 0; }

// An image of an odd size is mostly a sprite, whose every texel counts. A large one is not.
bool isKeptExact(Extent size) {
  constexpr std::size_t largestSprite = std::size_t{256} * 256;
  constexpr std::uint32_t thinnest = 64;
  return !isWholeBlocks(size) &&
         (size.area() <= largestSprite || std::min(size.width, size.height) < thinnest);
}

// Whether the alpha says where the picture is, so that what lies under clear texels is never seen.
bool isCutOut(const Image& image, const Settings& settings) {
  const std::string_view fills = settings.word(fillClearSetting);
  if (settings.word(usageSetting) != "color" || !image.hasAlpha) return false;
  return fills == "auto" ? !image.hasColorsUnderClear || settings.number(alphaCutoffSetting) > 0
                         : fills == "true";
}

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

bool hasTexel(const Picture& picture, bool (*fits)(const Texel&)) {
  std::vector<Texel> row(picture.size.width);
  for (std::size_t y = 0; y < picture.size.height; ++y) {
    picture.readRow(y, row);
    if (std::ranges::any_of(row, fits)) return true;
  }
  return false;
}

bool hasHue(const Texel& texel) { return texel[0] != texel[1] || texel[1] != texel[2]; }

// The author of data knows which channels count. For colours and normals, Kiln does.
bool dropsChannels(std::string_view encoding, const Image& image, std::string_view usage) {
  if (usage == "data" || (encoding != "bc4" && encoding != "bc5")) return false;
  if (usage == "normal") return encoding == "bc4";
  return image.hasAlpha || hasTexel(
                               image.picture, encoding == "bc4" ? hasHue : [](const Texel& it) {
                                 return it[2] != 0;
                               });
}

// OBJ has one keyword for maps of heights and of normals.
void warnIfGrey(const Picture& picture, const Job& job, Context& context) {
  if (hasTexel(picture, hasHue)) return;
  context.report(
      notNormalsWarning.at({}, fmt::format("'{}' is used as a normal map, but is grey", job.source),
                           "if it holds heights, bake it to normals"));
}

std::string_view encodingFor(const Job& job, const Image& image, Extent size) {
  if (const std::string_view chosen = job.settings.word(encodingSetting); chosen != "auto")
    return chosen;
  if (image.isHdr) return "rgba16f";
  if (job.target == Target::Gles || isKeptExact(size)) return "rgba8";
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
  if (encoding == "bc1" && job.settings.number(alphaCutoffSetting) == 0) {
    if (image.hasPartialAlpha) {
      warn(encodingLossWarning, "makes each texel opaque or clear", "use bc3, or set alpha_cutoff");
    } else if (image.hasColorsUnderClear && !isCutOut(image, job.settings)) {
      warn(encodingLossWarning, "loses the colours under clear texels",
           "use bc3, or set alpha_cutoff");
    }
  }
  if (dropsChannels(encoding, image, job.settings.word(usageSetting))) {
    warn(encodingLossWarning, encoding == "bc4" ? "holds only red" : "holds only red and green",
         R"(choose another encoding, or set usage = "data" if the rest does not count)");
  }
  if (!encoding.starts_with("bc")) return size;
  if (job.target == Target::Gles)
    warn(needsExtensionWarning, "gles samples only with an extension",
         "give gles the encoding auto");
  if (job.target != Target::D3d11 || isWholeBlocks(size)) return size;
  const Extent whole{(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
  warn(stretchedWarning,
       fmt::format("d3d11 takes only in whole blocks, so it is stretched to {} x {}", whole.width,
                   whole.height),
       R"(make each side a multiple of 4, or set encoding = "rgba8")");
  return whole;
}

std::vector<Picture> levelsOf(const Image& image, Extent size, const Settings& settings) {
  const std::string_view usage = settings.word(usageSetting);
  const bool fills = isCutOut(image, settings);
  const bool hasMips = settings.flag(mipsSetting);
  std::vector levels{resized(image.picture, size, fills)};
  if (hasMips || fills) levels = mipsOf(levels[0], fills);
  // Whoever asks for plain texels, and not for filling, gets the image's own.
  const bool keepsFirst = settings.word(encodingSetting).starts_with("rgba") &&
                          !settings.flag(fillClearSetting) && levels.size() > 1;
  if (fills) bleedIntoClear(std::span(levels).subspan(keepsFirst ? 1 : 0));
  if (!hasMips) levels.resize(1);
  if (const double cutoff = settings.number(alphaCutoffSetting); cutoff > 0 && image.hasAlpha)
    keepCoverage(levels, image.picture, static_cast<float>(cutoff));
  if (usage == "normal") std::ranges::transform(levels, levels.begin(), renormalized);
  return levels;
}

std::string buildTexture(const Job& job, Context& context) {
  if (job.part == exifPart) {
    if (exifOrientationOf(context.read(job.source).contents) != Orientation())
      context.summarize("turned");
    return {};
  }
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
                 &alphaCutoffSetting, &fillClearSetting, &exifRotationSetting},
    .warnings = {&encodingLossWarning, &needsExtensionWarning, &notNormalsWarning,
                 &stretchedWarning},
    .outputPath =
        [](const Job& job) {
          return job.part == exifPart ? std::string()
                                      : withTag(replaceExtension(job.source, ".dds"), job.part);
        },
    .build = buildTexture,
    .inspector = &textureInspector};

bool hasExifRotation(const std::string& image, Target target, Context& context) {
  const Job job{std::string(textureType.name), image, {}, target, std::string(exifPart)};
  return !context.summaryOf(job, {}).bytes.empty();
}

}  // namespace kiln::pipeline
