#include "pipeline/builders/texture/texture_plan.hpp"

#include <cmath>

#include <fmt/core.h>

namespace kiln::pipeline {
namespace {

bool isWholeBlocks(Extent size) { return size.width % 4 == 0 && size.height % 4 == 0; }

// An image of an odd size is mostly a sprite, whose every texel counts. A large one is not.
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

bool hasTexel(const Picture& picture, bool (*fits)(const Texel&)) {
  std::vector<Texel> row(picture.size.width);
  for (std::size_t y = 0; y < picture.size.height; ++y) {
    picture.readRow(y, row);
    if (std::ranges::any_of(row, fits)) return true;
  }
  return false;
}

bool hasHue(const Texel& texel) { return texel[0] != texel[1] || texel[1] != texel[2]; }
bool hasBlue(const Texel& texel) { return texel[2] != 0; }

std::string_view automaticEncoding(const Image& image, Extent size, Usage usage, bool hasBc) {
  if (image.isHdr) return "rgba16f";
  if (!hasBc || isKeptExact(size)) return "rgba8";
  if (usage == Usage::Normal) return "bc5";
  return image.hasAlpha ? "bc3" : "bc1";
}

// The author of data knows which channels count. For colours and normals, Kiln does.
bool dropsChannels(const Encoding& encoding, const Image& image, Usage usage) {
  if (usage == Usage::Data || encoding.colorChannels == 3) return false;
  if (usage == Usage::Normal) return encoding.colorChannels < 2;
  return image.hasAlpha || hasTexel(image.picture, encoding.colorChannels == 1 ? hasHue : hasBlue);
}

// What the encoding would lose of the image, and the remedy. Both are empty if it loses nothing.
std::pair<std::string_view, std::string_view> lossOf(const Encoding& encoding, const Image& image,
                                                     const TextureOptions& options, bool isCutOut) {
  if (image.isHdr && !encoding.holdsHdr) return {"holds nothing brighter than 1", "use rgba16f"};
  if (encoding.alpha == Encoding::Alpha::OnOrOff && options.alphaCutoff == 0) {
    constexpr std::string_view remedy = "use bc3, or set alpha_cutoff";
    if (image.hasPartialAlpha) return {"makes each texel opaque or clear", remedy};
    if (image.hasColorsUnderClear && !isCutOut)
      return {"loses the colours under clear texels", remedy};
  }
  if (!dropsChannels(encoding, image, options.usage)) return {};
  return {encoding.colorChannels == 1 ? "holds only red" : "holds only red and green",
          R"(choose another encoding, or set usage = "data" if the rest does not count)"};
}

}  // namespace

const Warning encodingLossWarning{"encoding_loss",
                                  "A texture's encoding cannot hold all that its image has.", true};
const Warning needsExtensionWarning{
    "needs_extension", "A texture for gles has an encoding that not every device samples."};
const Warning notNormalsWarning{"not_normals", "A normal map is grey, as a map of heights is.",
                                true};
const Warning stretchedWarning{"stretched", "A texture is stretched to whole blocks for d3d11."};

TexturePlan planTexture(const Image& image, const TextureOptions& options, const Job& job,
                        Context& context) {
  // OBJ has one keyword for maps of heights and of normals.
  if (options.usage == Usage::Normal && !hasTexel(image.picture, hasHue)) {
    context.report(notNormalsWarning.at(
        {}, fmt::format("'{}' is used as a normal map, but is grey", job.source),
        "if it holds heights, bake it to normals"));
  }
  Extent size = sizeWithin(image.picture.size, options);
  const bool hasBc = context.targetHas(job, Trait::BcTextures);
  const Encoding& encoding =
      options.encoding != nullptr
          ? *options.encoding
          : *findEncoding(automaticEncoding(image, size, options.usage, hasBc));
  const bool isCutOut =
      options.usage == Usage::Color && image.hasAlpha &&
      options.fillsClear.value_or(!image.hasColorsUnderClear || options.alphaCutoff > 0);

  const auto warn = [&](const Warning& warning, std::string_view cause, std::string_view remedy) {
    context.report(warning.at(
        {}, fmt::format("'{}' is built as {}, which {}", job.source, encoding.name, cause),
        std::string(remedy)));
  };
  if (const auto [loss, remedy] = lossOf(encoding, image, options, isCutOut); !loss.empty())
    warn(encodingLossWarning, loss, remedy);
  if (encoding.hasBlocks() && !hasBc)
    warn(needsExtensionWarning, "gles samples only with an extension",
         "give gles the encoding auto");
  if (encoding.hasBlocks() && !isWholeBlocks(size) && context.targetHas(job, Trait::WholeBlocks)) {
    size = {(size.width + 3) / 4 * 4, (size.height + 3) / 4 * 4};
    warn(stretchedWarning,
         fmt::format("d3d11 takes only in whole blocks, so it is stretched to {} x {}", size.width,
                     size.height),
         R"(make each side a multiple of 4, or set encoding = "rgba8")");
  }
  return {options.usage == Usage::Color ? encoding.colorFormat : encoding.format, size, isCutOut};
}

}  // namespace kiln::pipeline
