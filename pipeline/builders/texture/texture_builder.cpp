#include "pipeline/builders/texture/texture_builder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/model_textures.hpp"
#include "pipeline/builders/texture/shape/packed_image.hpp"
#include "pipeline/builders/texture/shape/prefilter.hpp"
#include "pipeline/builders/texture/texture_inspector.hpp"
#include "pipeline/builders/texture/texture_levels.hpp"
#include "pipeline/builders/texture/texture_sources.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {

template <typename Wire>
void fields(Wire& wire, TextureOutline& it) {
  wire(it.path, it.isCube, it.isArray);
}

namespace {

struct FindOutline {
  static constexpr std::string_view kind = "outline of a texture";
};

TextureOutline outlineOf(const Job& job) {
  return {runTimePath(
              outputPathOf(textureType, {job.type, job.source, job.settings, job.target, job.tag})),
          job.settings.word(cubeSetting) != "none", !job.settings.words(layersSetting).empty()};
}

void findOutline(const Job& job, FindOutline /*payload*/, Context& context) {
  context.summarize(toWire(outlineOf(job)));
}

std::vector<JobKind> otherTextureKinds() {
  std::vector<JobKind> kinds = modelTextureKinds();
  kinds.push_back(kindFor<FindOutline, findOutline>());
  return kinds;
}

Image withGreenFlipped(Image image) {
  image.stored.reset();
  image.picture = changed(std::move(image.picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) texel[1] = 1 - texel[1];
  });
  return image;
}

// A normal map that was stored with two channels gets its third back. Those may be the alpha and
// the green of BC3, in the old form called DXT5nm, whose blue is black.
Image withNormalsWhole(Image image) {
  if (!image.stored) return image;
  bool isDxt5nm =
      encodingOf(image.stored->format).format == TextureFormat::Bc3 && image.hasPartialAlpha;
  if (isDxt5nm) forEachTexel(image.picture, [&](const Texel& texel) { isDxt5nm &= texel[2] == 0; });
  if (isDxt5nm) {
    image = withoutAlpha(withChannel(image, 0, image, {NumberSource::Alpha}));
  } else if (encodingOf(image.stored->format).colorChannels != 2) {
    return image;
  }
  image.picture = changed(std::move(image.picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (auto& [r, g, b, a] : row)
      b = 0.5F +
          std::sqrt(std::max(0.25F - (r - 0.5F) * (r - 0.5F) - (g - 0.5F) * (g - 0.5F), 0.0F));
  });
  return image;
}

void replaceByIrradiance(std::span<Image> cube) {
  Faces faces;
  std::ranges::transform(cube, faces.begin(), &Image::picture);
  faces = irradianceOf(faces);
  for (std::size_t face = 0; face < 6; ++face)
    cube[face] = withoutAlpha({faces[face], cube[face].isHdr, true});
}

void adjust(ImageSet& set, const TextureOptions& options, const Job& job) {
  if (options.prefilter != Prefilter::None && set.faceCount != 6)
    fail({}, fmt::format("'{}' is no cube, so it cannot be prefiltered", job.source),
         "give it the setting cube");
  if (options.flipsGreen && options.usage == Usage::Color)
    fail({}, fmt::format("flip_green is for a normal map, and '{}' is used as colours", job.source),
         R"(set usage = "normal")");
  for (Image& image : set.images) {
    if (options.usage == Usage::Normal) image = withNormalsWhole(std::move(image));
    if (options.isOpaque) image = withoutAlpha(std::move(image));
    if (options.flipsGreen) image = withGreenFlipped(std::move(image));
  }
  for (std::size_t first = 0;
       options.prefilter == Prefilter::Irradiance && first < set.images.size(); first += 6)
    replaceByIrradiance(std::span(set.images).subspan(first, 6));
}

// Its file is beside the job's own, even if the setting `output` has moved that.
Job irradianceJobOf(Job job) {
  job.settings.spellOutDefaults(textureType.settings);
  job.settings.set(prefilterSetting.name, {"irradiance"});
  // This is the tag that a material gets by asking for the irradiance, so the two share a file.
  std::vector<std::string_view> words = split(job.tag, '+');
  const auto own = std::ranges::find(words, "roughness");
  (own != words.end() ? *own : words.emplace_back()) = "irradiance";
  job.tag = join(words, "+");
  if (const Words* path = job.settings.find(outputSetting.name))
    job.settings.set(outputSetting.name, {withTag(path->front(), "irradiance")});
  return job;
}

std::string buildTexture(const Job& job, Context& context) {
  if (job.settings.choice<Prefilter>(prefilterSetting) == Prefilter::Roughness)
    context.registerJob(irradianceJobOf(job), {});
  return cookImages(readTextureSources(job, context), textureOptionsOf(job.settings), job, context);
}

std::string texturePath(const Job& job) {
  return withTag(replaceExtension(job.source, makesKtx2(job) ? ".ktx2" : ".dds"), job.tag);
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
    .extensions = ".png .jpg .jpeg .tga .bmp .hdr .webp .tif .tiff .gif .exr .dds .ktx2",
    .builtExtensions = ".dds .ktx2",
    .settings = {&usageSetting, &encodingSetting, &effortSetting, &astcBlockSetting, &mipsSetting,
                 &tilingSetting, &maxSizeSetting, &alphaCutoffSetting, &fillClearSetting,
                 &opaqueSetting, &premultiplySetting, &flipGreenSetting, &channelsSetting,
                 &exifRotationSetting, &cubeSetting, &layersSetting, &prefilterSetting},
    .warnings = {&encodingLossWarning, &needsExtensionWarning, &notNormalsWarning,
                 &stretchedWarning},
    .main = mainTextureKind(),
    .otherKinds = otherTextureKinds(),
    .inspector = &textureInspector};

std::string cookImages(ImageSet set, const TextureOptions& options, const Job& job,
                       Context& context) {
  adjust(set, options, job);
  const TexturePlan plan = planTexture(set, options, job, context);
  // This comes before the mips take their memory.
  requireAssetSize(sizeof(DdsHeader) + TextureFile::sizeOfTexels(plan.shape), job);
  auto [file, error] = writeTexture(set, plan, options);
  context.summarize(toWire(TextureSummary{plan.shape.faceCount, plan.shape.layerCount, error}));
  return std::move(file);
}

std::vector<TextureOutline> registerTextures(std::span<const Registration> textures,
                                             Context& context) {
  std::vector<Job> jobs;
  for (const auto& [job, origin] : textures)
    jobs.push_back(
        withPayload({job.type, job.source, job.settings, job.target, job.tag}, FindOutline()));
  const std::vector<Summary> summaries = context.summariesOf(jobs, {});
  std::vector<TextureOutline> outlines;
  for (std::size_t at = 0; at < textures.size(); ++at) {
    context.registerJob(textures[at].job, textures[at].origin);
    // Outside a build there is no project to add settings.
    outlines.push_back(summaries[at].hasFailed ? outlineOf(jobs[at])
                                               : fromWire<TextureOutline>(summaries[at].bytes));
  }
  return outlines;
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
                                 name == prefilterSetting.name ||
                                 (name == "image" && !isDigit(words[0][0]));
    const bool namesFiles = name == channelsSetting.name || name == layersSetting.name;
    parts.push_back(name == opaqueSetting.name ? name
                    : namesFiles ? fmt::format("{}-{:08x}", name, hashOf(toWire(words)).low >> 32)
                    : speaksForItself ? words[0]
                                      : fmt::format("{}={}", name, words[0]));
  }
  return {std::string(textureType.name), std::move(source), std::move(settings), target,
          join(parts, "+")};
}

}  // namespace kiln::pipeline
