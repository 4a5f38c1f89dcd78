#include "pipeline/builders/texture/texture_builder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/texture/exif.hpp"
#include "pipeline/builders/texture/image_reader.hpp"
#include "pipeline/builders/texture/mips.hpp"
#include "pipeline/builders/texture/texture_encoder.hpp"
#include "pipeline/builders/texture/texture_inspector.hpp"
#include "pipeline/builders/texture/texture_plan.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {
namespace {

struct EmbeddedTexture {
  static constexpr std::string_view kind = "image in a model";
  Hash contents;
};

struct PlainTexture {
  static constexpr std::string_view kind = "one texel";
};

// Its summary is empty unless the image is turned.
struct ExifQuestion {
  static constexpr std::string_view kind = "EXIF rotation";
};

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

std::string cookFile(SourceFile file, const TextureOptions& options, const Job& job,
                     Context& context) {
  const auto reserve = [&](std::uint64_t bytes) { context.reserveMemory(bytes); };
  return cookImage(
      readImage(std::move(file), options.usage == Usage::Color, options.followsExif, reserve),
      options, job, context);
}

std::string buildTexture(const Job& job, Context& context) {
  return cookFile(context.read(job.source), textureOptionsOf(job.settings), job, context);
}

std::string buildEmbedded(const Job& job, const EmbeddedTexture& image, Context& context) {
  TextureOptions options = textureOptionsOf(job.settings);
  options.followsExif = false;
  Contents bytes = importedImage(job.source, image.contents, context);
  try {
    return cookFile({{}, std::move(bytes)}, options, job, context);
  } catch (Failure& failure) {
    // Only a run that fails may ask where its source is, since one that succeeds serves other
    // sources too.
    failure.diagnostic.location = context.find(job.source, {}).start();
    throw;
  }
}

std::string buildPlain(const Job& job, PlainTexture /*payload*/, Context& context) {
  const TextureOptions options = textureOptionsOf(job.settings);
  const Texel texel = options.usage == Usage::Normal ? Texel{0.5F, 0.5F, 1, 1} : Texel{1, 1, 1, 1};
  return cookImage({pictureOf({1, 1}, {texel})}, options, job, context);
}

void answerExif(const Job& job, ExifQuestion /*payload*/, Context& context) {
  if (exifOrientationOf(context.read(job.source).contents) != Orientation())
    context.summarize("turned");
}

std::string texturePath(const Job& job) {
  return withTag(replaceExtension(job.source, ".dds"), job.tag);
}

// `image` says which of the source's images it is, if the source is no image itself.
Job taggedJob(std::string source, Settings settings, Target target, std::string image) {
  Settings named = settings;
  named.dropDefaults(textureType.settings);
  if (!image.empty()) named.set("image", {std::move(image)});
  Words parts;
  for (const auto& [name, words] : named.items) {
    const bool speaksForItself = name == usageSetting.name || name == encodingSetting.name ||
                                 (name == "image" && !isDigit(words[0][0]));
    parts.push_back(speaksForItself ? words[0] : fmt::format("{}={}", name, words[0]));
  }
  return {std::string(textureType.name), std::move(source), std::move(settings), target,
          join(parts, "+")};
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
    .main = {.outputPath = texturePath,
             .build = buildTexture,
             .sharing = Sharing::AcrossTargets,
             .usualTraits = static_cast<std::uint8_t>(Trait::BcTextures),
             .usesThreads = true},
    .otherKinds = {kindFor<EmbeddedTexture, buildEmbedded>(
                       {.outputPath = texturePath,
                        .sharing = Sharing::AcrossSources,
                        .usualTraits = static_cast<std::uint8_t>(Trait::BcTextures),
                        .usesThreads = true}),
                   kindFor<PlainTexture, buildPlain>({.outputPath = texturePath}),
                   kindFor<ExifQuestion, answerExif>()},
    .inspector = &textureInspector};

Job textureJobFor(std::string source, Settings settings, Target target) {
  return taggedJob(std::move(source), std::move(settings), target, {});
}

Job embeddedTextureJobFor(std::string model, const ModelImage& image, Settings settings,
                          Target target) {
  return withPayload(
      taggedJob(std::move(model), std::move(settings), target, std::to_string(*image.embedded)),
      EmbeddedTexture{image.contents});
}

Job plainTextureJobFor(std::string owner, bool isNormal, Target target) {
  Settings settings;
  settings.set(usageSetting.name, {isNormal ? "normal" : "color"});
  return withPayload(
      taggedJob(std::move(owner), std::move(settings), target, isNormal ? "flat" : "white"),
      PlainTexture());
}

bool hasExifRotation(const std::string& image, Context& context) {
  const Job job = withPayload({std::string(textureType.name), image, {}, noTarget}, ExifQuestion());
  return !context.summaryOf(job, {}).bytes.empty();
}

}  // namespace kiln::pipeline
