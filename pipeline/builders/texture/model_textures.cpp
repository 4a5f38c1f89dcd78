#include "pipeline/builders/texture/model_textures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/scene_parts.hpp"
#include "pipeline/builders/texture/read/exif.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"

namespace kiln::pipeline {
namespace {

struct EmbeddedTexture {
  static constexpr std::string_view kind = "image in a model";
  Hash contents;
};

struct PlainTexture {
  static constexpr std::string_view kind = "one texel";
};

// A job of its own finds an image file's ImageFacts, so that a material is not built again whenever
// its image is edited.
struct FindImageFacts {
  static constexpr std::string_view kind = "facts of an image";
};

// If all of these are false, a model uses the same file as an entry for the image under `textures`.
struct ImageFacts {
  bool isTurned = false;
  bool hasAlpha = false;
  bool sharesStem = false;  // Another image's name differs only in the extension.
};

Image decode(SourceFile file, bool isSrgb, Context& context) {
  return readImage(std::move(file),
                   {isSrgb, false, [&](std::uint64_t bytes) { context.reserveMemory(bytes); }});
}

// The job's source is the model.
Image decodeEmbedded(Hash contents, bool isSrgb, const Job& job, Context& context) {
  Contents bytes = importedImage(job.source, contents, context);
  try {
    return decode({{}, std::move(bytes)}, isSrgb, context);
  } catch (Failure& failure) {
    // Only a run that fails may ask where its source is, since one that succeeds serves other
    // sources too.
    failure.diagnostic.location = context.find(job.source, {}).start();
    throw;
  }
}

std::string buildEmbedded(const Job& job, const EmbeddedTexture& image, Context& context) {
  const bool isSrgb = textureOptionsOf(job.settings).usage == Usage::Color;
  return cookImage(decodeEmbedded(image.contents, isSrgb, job, context), job, context);
}

std::string buildPacked(const Job& job, const PackedImage& packed, Context& context) {
  const auto read = [&](const ImageName& name, bool isSrgb) {
    return name.embedded ? decodeEmbedded(name.contents, isSrgb, job, context)
                         : decode(context.read(name.path), isSrgb, context);
  };
  return cookImage(packImage(packed, read), job, context);
}

std::string buildPlain(const Job& job, PlainTexture /*payload*/, Context& context) {
  const bool isNormal = textureOptionsOf(job.settings).usage == Usage::Normal;
  return cookImage({pictureOf({1, 1}, {isNormal ? Texel{0.5F, 0.5F, 1, 1} : Texel{1, 1, 1, 1}})},
                   job, context);
}

void findFacts(const Job& job, FindImageFacts /*payload*/, Context& context) {
  const SourceFile file = context.read(job.source);
  ImageFacts facts{exifOrientationOf(file.contents) != Orientation()};
  for (const std::string_view extension : split(textureType.extensions, ' ')) {
    facts.sharesStem |= !equalIgnoringCase(extension, extensionOf(job.source)) &&
                        context.has(replaceExtension(job.source, extension));
  }
  try {
    facts.hasAlpha = mayHaveAlpha(file.contents) && decode(file, false, context).hasAlpha;
  } catch (const Failure&) {
    facts.hasAlpha = false;  // The texture's own job reports the fault.
  }
  context.summarize(toWire(facts));
}

ImageFacts factsOfImage(const std::string& path, Context& context) {
  const Summary summary = context.summaryOf(
      withPayload({std::string(textureType.name), path, {}, noTarget}, FindImageFacts()), {});
  return summary.bytes.empty() ? ImageFacts() : fromWire<ImageFacts>(summary.bytes);
}

}  // namespace

Job textureJobForImage(const Job& model, const ImageName& image, Settings settings, bool keepsAlpha,
                       Context& context) {
  const ImageFacts facts =
      image.embedded ? ImageFacts{.hasAlpha = true} : factsOfImage(image.path, context);
  if (facts.hasAlpha && !keepsAlpha && settings.find(opaqueSetting.name) == nullptr)
    settings.set(opaqueSetting.name, {"true"});
  if (image.embedded) {
    return withPayload(textureJobFor(model.source, std::move(settings), model.target,
                                     std::to_string(*image.embedded)),
                       EmbeddedTexture{image.contents});
  }
  if (facts.isTurned) settings.set(exifRotationSetting.name, {"false"});
  const std::string_view extension = extensionOf(image.path);
  return textureJobFor(image.path, std::move(settings), model.target,
                       !facts.sharesStem   ? ""
                       : extension.empty() ? "bare"
                                           : lowerCase(extension.substr(1)));
}

// The file is named after one of the images, so that models which pack the same files share it.
Job textureJobForPacked(const Job& model, const PackedImage& image, Settings settings) {
  PackedImage names = image;
  std::string source = image.colors.path;
  bool needsModel = image.colors.embedded.has_value();
  names.colors.contents = {};
  for (PackedImage::Channel& channel : names.channels) {
    if (source.empty()) source = channel.image.path;
    needsModel |= channel.image.embedded.has_value();
    channel.image.contents = {};  // The name must stay when an image is edited.
  }
  return withPayload(
      textureJobFor(needsModel ? model.source : source, std::move(settings), model.target,
                    fmt::format("packed-{:012x}", hashOf(toWire(names)).low >> 16)),
      image);
}

Job plainTextureJobFor(std::string owner, bool isNormal, Target target) {
  Settings settings;
  settings.set(usageSetting.name, {isNormal ? "normal" : "color"});
  return withPayload(
      textureJobFor(std::move(owner), std::move(settings), target, isNormal ? "flat" : "white"),
      PlainTexture());
}

std::vector<JobKind> modelTextureKinds() {
  return {kindFor<EmbeddedTexture, buildEmbedded>(cookingKind(Sharing::AcrossSources)),
          kindFor<PackedImage, buildPacked>(cookingKind(Sharing::AcrossTargets)),
          kindFor<PlainTexture, buildPlain>(cookingKind(Sharing::None)),
          kindFor<FindImageFacts, findFacts>()};
}

}  // namespace kiln::pipeline
