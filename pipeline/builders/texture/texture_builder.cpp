#include "pipeline/builders/texture/texture_builder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/model_textures.hpp"
#include "pipeline/builders/texture/shape/mips.hpp"
#include "pipeline/builders/texture/texture_inspector.hpp"
#include "pipeline/builders/texture/texture_plan.hpp"
#include "pipeline/builders/texture/write/texture_encoder.hpp"

namespace kiln::pipeline {
namespace {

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

std::string buildTexture(const Job& job, Context& context) {
  const TextureOptions options = textureOptionsOf(job.settings);
  const auto reserve = [&](std::uint64_t bytes) { context.reserveMemory(bytes); };
  return cookImage(readImage(context.read(job.source), options.usage == Usage::Color,
                             options.followsExif, reserve),
                   job, context);
}

std::string texturePath(const Job& job) {
  return withTag(replaceExtension(job.source, ".dds"), job.tag);
}

JobKind mainTextureKind() {
  JobKind kind = cookingKind(Sharing::AcrossTargets);
  kind.build = buildTexture;
  return kind;
}

}  // namespace

const AssetType textureType{
    .name = "textures",
    .singular = "texture",
    .extensions = ".png .jpg .jpeg .tga .bmp .hdr",
    .settings = {&usageSetting, &encodingSetting, &mipsSetting, &maxSizeSetting,
                 &alphaCutoffSetting, &fillClearSetting, &opaqueSetting, &exifRotationSetting},
    .warnings = {&encodingLossWarning, &needsExtensionWarning, &notNormalsWarning,
                 &stretchedWarning},
    .main = mainTextureKind(),
    .otherKinds = modelTextureKinds(),
    .inspector = &textureInspector};

std::string cookImage(Image image, const Job& job, Context& context) {
  const TextureOptions options = textureOptionsOf(job.settings);
  if (options.isOpaque) image = withoutAlpha(std::move(image));
  const TexturePlan plan = planTexture(image, options, job, context);
  // This comes before the mips take their memory.
  requireAssetSize(
      sizeof(DdsHeader) +
          TextureView{plan.format, plan.size.width, plan.size.height}.shapeOf(0).size(),
      job);
  return encodeTexture(levelsOf(image, plan, options), plan.format,
                       options.alphaCutoff > 0 ? options.alphaCutoff : 0.5F);
}

JobKind cookingKind(Sharing sharing) {
  return {.outputPath = texturePath,
          .sharing = sharing,
          .usualTraits = static_cast<std::uint8_t>(Trait::BcTextures),
          .usesThreads = sharing != Sharing::None};
}

Job textureJobFor(std::string source, Settings settings, Target target, std::string image) {
  Settings named = settings;
  named.dropDefaults(textureType.settings);
  if (!image.empty()) named.set("image", {std::move(image)});
  Words parts;
  for (const auto& [name, words] : named.items) {
    const bool speaksForItself = name == usageSetting.name || name == encodingSetting.name ||
                                 (name == "image" && !isDigit(words[0][0]));
    parts.push_back(name == opaqueSetting.name ? name
                    : speaksForItself          ? words[0]
                                               : fmt::format("{}={}", name, words[0]));
  }
  return {std::string(textureType.name), std::move(source), std::move(settings), target,
          join(parts, "+")};
}

}  // namespace kiln::pipeline
