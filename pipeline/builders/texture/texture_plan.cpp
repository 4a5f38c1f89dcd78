#include "pipeline/builders/texture/texture_plan.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/texture/shape/prefilter.hpp"

namespace kiln::pipeline {
namespace {

bool isWholeBlocks(Extent size) { return size.width % 4 == 0 && size.height % 4 == 0; }

// Whether `auto` and `best` leave an image uncompressed. They do if a side is no multiple of 4 and
// the image is small or thin, since it is then probably a sprite, whose every texel counts.
bool isKeptExact(Extent size) {
  constexpr std::size_t largestSprite = std::size_t{256} * 256;
  constexpr std::uint32_t thinnest = 64;
  return !isWholeBlocks(size) &&
         (size.area() <= largestSprite || std::min(size.width, size.height) < thinnest);
}

Extent sizeWithin(Extent size, const TextureOptions& options) {
  const double scale = options.longestSide / std::max(size.width, size.height);
  if (scale >= 1) return size;
  const auto scaled = [&](double step) {
    const auto side = [&](double texels) {
      return static_cast<std::uint32_t>(step * std::max(std::round(scale * texels / step), 1.0));
    };
    return Extent{side(size.width), side(size.height)};
  };
  // The image is resampled anyway, so it may as well fit whole blocks.
  const Extent inBlocks = scaled(4);
  const bool fitsBlocks = std::max(inBlocks.width, inBlocks.height) == options.longestSide &&
                          std::min(inBlocks.width, inBlocks.height) >= 16;
  const bool mayHaveBlocks = options.encoding == nullptr || options.encoding->hasBlocks();
  return fitsBlocks && mayHaveBlocks ? inBlocks : scaled(1);
}

// What any of a texture's images has.
struct Contains {
  explicit Contains(const ImageSet& set) : images(set.images) {}

  bool any(bool Image::*trait) const { return std::ranges::any_of(images, trait); }
  bool texel(bool (*fits)(const Texel&)) const {
    std::vector<Texel> row(images[0].picture.size.width);
    for (const Image& image : images) {
      for (std::size_t y = 0; y < image.picture.size.height; ++y) {
        image.picture.readRow(y, row);
        if (std::ranges::any_of(row, fits)) return true;
      }
    }
    return false;
  }

  std::span<const Image> images;
};

bool hasHue(const Texel& texel) { return texel[0] != texel[1] || texel[1] != texel[2]; }
bool hasBlue(const Texel& texel) { return texel[2] != 0; }
// Filters leave a little below 0 in many photographs of light.
bool isNegative(const Texel& texel) { return std::min({texel[0], texel[1], texel[2]}) < -0.01F; }

bool isBeyondBytes(const Texel& texel) { return isNegative(texel) || std::ranges::max(texel) > 1; }

TextureFormat etc2FormatFor(const Contains& has, Usage usage) {
  const std::optional<StoredLevels>& stored = has.images[0].stored;
  if (const int count = stored ? encodingOf(stored->format).colorChannels : 3; count < 3)
    return count == 1 ? TextureFormat::EacR11 : TextureFormat::EacRg11;
  return usage == Usage::Normal      ? TextureFormat::EacRg11
         : has.any(&Image::hasAlpha) ? TextureFormat::Etc2Rgba
                                     : TextureFormat::Etc2Rgb;
}

TextureFormat chosenFormat(const Contains& has, Extent size, const TextureOptions& options,
                           bool hasBc) {
  using enum TextureFormat;
  if (options.encoding != nullptr)
    return options.encoding->family == Encoding::Family::Etc2 ? etc2FormatFor(has, options.usage)
                                                              : options.encoding->format;
  if (has.any(&Image::isHdr)) {
    const bool takesBlocks =
        options.wantsBest && hasBc && !isKeptExact(size) && options.usage == Usage::Color;
    return takesBlocks && !has.any(&Image::hasAlpha) && !has.texel(isNegative) ? Bc6h : Rgba16f;
  }
  if (isKeptExact(size) || (!hasBc && !options.wantsBest)) return Rgba8;
  if (!hasBc) return etc2FormatFor(has, options.usage);
  if (options.usage == Usage::Normal) return Bc5;
  return options.wantsBest ? Bc7 : has.any(&Image::hasAlpha) ? Bc3 : Bc1;
}

// Returns the encoding that all the images have already, if the texture can have it too.
const Encoding* encodingToKeep(const ImageSet& set, Extent size, const TextureOptions& options,
                               const Job& job, Context& context) {
  const Image& first = set.images[0];
  if (!first.stored || size != first.picture.size || options.prefilter != Prefilter::None ||
      options.fillsClear.value_or(false) || (options.premultiplies && !first.isPremultiplied))
    return nullptr;
  const Encoding& own = encodingOf(first.stored->format);
  if (!std::ranges::all_of(set.images, [&](const Image& it) {
        return it.stored && &encodingOf(it.stored->format) == &own;
      }))
    return nullptr;
  if (own.hasBlocks() && !isWholeBlocks(size) && context.targetHas(job, Trait::WholeBlocks))
    return nullptr;
  if (options.encoding != nullptr) {
    const bool asksForBlockSize =
        own.family == Encoding::Family::Astc && job.settings.find(astcBlockSetting.name) != nullptr;
    return (asksForBlockSize ? options.encoding == &own : options.encoding->name == own.name)
               ? &own
               : nullptr;
  }
  if (own.family == Encoding::Family::Astc && !options.wantsBest) return nullptr;
  const bool fits = own.needsKtx2() ? makesKtx2(job)
                                    : own.hasBlocks() && context.targetHas(job, Trait::BcTextures);
  return fits ? &own : nullptr;
}

// The author of data knows which channels count. For colours and normals, Kiln does.
bool dropsChannels(const Encoding& encoding, const Contains& has, Usage usage) {
  if (usage == Usage::Data || encoding.colorChannels == 3) return false;
  if (usage == Usage::Normal) return encoding.colorChannels < 2;
  const std::optional<StoredLevels>& stored = has.images[0].stored;
  if (stored && encodingOf(stored->format).colorChannels <= encoding.colorChannels) return false;
  return has.any(&Image::hasAlpha) || has.texel(encoding.colorChannels == 1 ? hasHue : hasBlue);
}

// What the encoding would lose of the images, and the remedy. Both are empty if it loses nothing.
std::pair<std::string_view, std::string_view> lossOf(const Encoding& encoding, const Contains& has,
                                                     const TextureOptions& options, bool isCutOut) {
  if (has.any(&Image::isHdr) && !encoding.holdsHdr && has.texel(isBeyondBytes))
    return {"holds nothing brighter than 1", "use rgba16f or bc6h"};
  if (encoding.format == TextureFormat::Bc6h && has.any(&Image::hasAlpha))
    return {"has no alpha", "use rgba16f, or set opaque"};
  if (encoding.format == TextureFormat::Bc6h && has.texel(isNegative))
    return {"holds nothing below 0", "use rgba16f"};
  if (encoding.alpha == Encoding::Alpha::OnOrOff && options.alphaCutoff == 0) {
    constexpr std::string_view remedy = "use bc3, or set alpha_cutoff";
    if (has.any(&Image::hasPartialAlpha)) return {"makes each texel opaque or clear", remedy};
    if (has.any(&Image::hasColorsUnderClear) && !isCutOut)
      return {"loses the colours under clear texels", remedy};
  }
  if (!dropsChannels(encoding, has, options.usage)) return {};
  return {encoding.colorChannels == 1 ? "holds only red" : "holds only red and green",
          R"(choose another encoding, or set usage = "data" if the rest does not count)"};
}

void reportChoice(const Warning& warning, const Encoding& encoding, std::string_view cause,
                  std::string_view remedy, const Job& job, Context& context) {
  context.report(
      warning.at({}, fmt::format("'{}' is built as {}, which {}", job.source, encoding.name, cause),
                 std::string(remedy)));
}

// Returns the size that the target can take.
Extent fitToTarget(const Encoding& encoding, Extent size, const Job& job, Context& context) {
  if (encoding.needsKtx2() && context.targetHas(job, Trait::OnlyBcBlocks))
    fail(
        {},
        fmt::format("'{}' is to be {}, which d3d11 has no format for", job.source, encoding.name),
        R"(set encoding = "best", or give d3d11 an encoding of its own: d3d11 = { encoding = "bc7" })");
  if (encoding.family != Encoding::Family::Bc) return size;
  if (!context.targetHas(job, Trait::BcTextures))
    reportChoice(needsExtensionWarning, encoding, "gles samples only with an extension",
                 "give gles the encoding best", job, context);
  if (isWholeBlocks(size) || !context.targetHas(job, Trait::WholeBlocks)) return size;
  size = {(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
  reportChoice(stretchedWarning, encoding,
               fmt::format("d3d11 takes only in whole blocks, so it is stretched to {} x {}",
                           size.width, size.height),
               R"(make each side a multiple of 4, or set encoding = "rgba8")", job, context);
  return size;
}

}  // namespace

const Warning encodingLossWarning{"encoding_loss",
                                  "A texture's encoding cannot hold all that its image has.", true};
const Warning needsExtensionWarning{
    "needs_extension", "A texture for gles has an encoding that not every device samples."};
const Warning notNormalsWarning{"not_normals", "A normal map is grey, as a map of heights is.",
                                true};
const Warning stretchedWarning{"stretched", "A texture is stretched to whole blocks for d3d11."};

// A target with no BC may get ETC2 from `best`, or from a source that has it.
bool makesKtx2(const Job& job) {
  if (const Encoding* encoding = findEncoding(job.settings.word(encodingSetting)))
    return encoding->needsKtx2();
  return !targetInfo(job.target).has(Trait::BcTextures) &&
         (job.settings.word(encodingSetting) == "best" || lowerCase(job.source).ends_with(".ktx2"));
}

TexturePlan planTexture(const ImageSet& set, const TextureOptions& options, const Job& job,
                        Context& context) {
  const Contains has(set);
  // OBJ has one keyword for maps of heights and of normals.
  if (options.usage == Usage::Normal && !has.texel(hasHue)) {
    context.report(notNormalsWarning.at(
        {}, fmt::format("'{}' is used as a normal map, but is grey", job.source),
        "if it holds heights, bake it to normals"));
  }
  const bool hasBc = context.targetHas(job, Trait::BcTextures);
  Extent size = sizeWithin(set.images[0].picture.size, options);
  const Encoding* const kept = encodingToKeep(set, size, options, job, context);
  const Encoding& encoding =
      kept != nullptr ? *kept : encodingOf(chosenFormat(has, size, options, hasBc));
  const bool hasAlpha = has.any(&Image::hasAlpha);
  const bool isCutOut =
      options.usage == Usage::Color && hasAlpha &&
      options.fillsClear.value_or(!has.any(&Image::hasColorsUnderClear) || options.alphaCutoff > 0);
  if (const auto [loss, remedy] = lossOf(encoding, has, options, isCutOut); !loss.empty())
    reportChoice(encodingLossWarning, encoding, loss, remedy, job, context);
  size = fitToTarget(encoding, size, job, context);

  const auto fullCount =
      static_cast<std::uint32_t>(std::bit_width(std::max(size.width, size.height)));
  return {
      {.format = options.usage == Usage::Color ? encoding.colorFormat : encoding.format,
       .width = size.width,
       .height = size.height,
       .levelCount = options.prefilter == Prefilter::Roughness ? prefilteredLevelCount(size.width)
                     : options.hasMips ? std::min(fullCount, options.mostLevels)
                                       : 1,
       .faceCount = set.faceCount,
       .layerCount = static_cast<std::uint32_t>(set.images.size() / set.faceCount),
       .isPremultiplied = options.premultiplies || has.any(&Image::isPremultiplied)},
      makesKtx2(job),
      isCutOut,
      // These two settings change only the mips.
      kept == nullptr                            ? 0
      : options.tiles || options.alphaCutoff > 0 ? 1
                                                 : fullCount,
      encoding.colorChannels + (hasAlpha && encoding.alpha != Encoding::Alpha::None ? 1 : 0)};
}

}  // namespace kiln::pipeline
