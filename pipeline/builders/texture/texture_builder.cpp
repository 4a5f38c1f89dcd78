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
#include "pipeline/builders/texture/texture_plan.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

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

std::vector<Picture> levelsOf(const Image& image, const TexturePlan& plan,
                              const TextureOptions& options) {
  std::vector levels{resized(image.picture, plan.size, plan.isCutOut)};
  if (options.hasMips || plan.isCutOut) levels = mipsOf(levels[0], plan.isCutOut);
  // Whoever asks for plain texels, and not for filling, gets the image's own.
  const bool keepsFirst = options.encoding != nullptr && !options.encoding->hasBlocks() &&
                          !options.fillsClear && levels.size() > 1;
  if (plan.isCutOut) bleedIntoClear(std::span(levels).subspan(keepsFirst ? 1 : 0));
  if (!options.hasMips) levels.resize(1);
  if (options.alphaCutoff > 0 && image.hasAlpha)
    keepCoverage(levels, image.picture, options.alphaCutoff);
  if (options.usage == Usage::Normal) std::ranges::transform(levels, levels.begin(), renormalized);
  return levels;
}

std::string cookImage(const Image& image, const TextureOptions& options, const Job& job,
                      Context& context) {
  const TexturePlan plan = planTexture(image, options, job, context);
  // This comes before the mips take their memory.
  requireAssetSize(
      sizeof(DdsHeader) +
          TextureView{plan.format, plan.size.width, plan.size.height}.shapeOf(0).size(),
      job);
  return encodeTexture(levelsOf(image, plan, options), plan.format,
                       options.alphaCutoff > 0 ? options.alphaCutoff : 0.5F);
}

std::string buildTexture(const Job& job, Context& context) {
  if (job.part == exifPart) {
    if (exifOrientationOf(context.read(job.source).contents) != Orientation())
      context.summarize("turned");
    return {};
  }
  return cookImage(imageOf(job, context), textureOptionsOf(job.settings), job, context);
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
