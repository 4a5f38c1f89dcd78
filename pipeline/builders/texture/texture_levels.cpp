#include "pipeline/builders/texture/texture_levels.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/builders/texture/shape/mips.hpp"
#include "pipeline/builders/texture/shape/prefilter.hpp"
#include "pipeline/builders/texture/write/texture_encoder.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {
namespace {

using Levels = std::vector<Picture>;

Levels levelsOf(const Image& image, const TexturePlan& plan, const TextureOptions& options) {
  const bool multiplies = plan.shape.isPremultiplied && !image.isPremultiplied;
  const bool hasHiddenColors = plan.isCutOut && !plan.shape.isPremultiplied;
  const bool bleeds = hasHiddenColors && !options.isFilledAlready;
  const Filtering filtering{hasHiddenColors || multiplies, options.tiles};
  Levels levels{resized(image.picture, {plan.shape.width, plan.shape.height}, filtering)};
  if (plan.shape.levelCount > 1 || bleeds) levels = mipsOf(levels[0], filtering);
  // Whoever asks for plain texels, and not for filling, gets the image's own.
  const bool keepsFirst = options.encoding != nullptr && !options.encoding->hasBlocks() &&
                          !options.fillsClear && levels.size() > 1;
  if (bleeds) bleedIntoClear(std::span(levels).subspan(keepsFirst ? 1 : 0));
  levels.resize(plan.shape.levelCount);
  if (options.alphaCutoff > 0 && image.hasAlpha)
    keepCoverage(levels, image.picture, options.alphaCutoff);
  if (options.usage == Usage::Normal) std::ranges::transform(levels, levels.begin(), renormalized);
  if (multiplies) std::ranges::transform(levels, levels.begin(), premultiplied);
  return levels;
}

// Returns each level of the cube that starts at this image.
std::vector<Faces> prefiltered(std::span<const Image> cube, const TexturePlan& plan) {
  Faces faces;
  for (std::size_t face = 0; face < 6; ++face) {
    const bool multiplies = plan.shape.isPremultiplied && !cube[face].isPremultiplied;
    faces[face] = resized(multiplies ? premultiplied(cube[face].picture) : cube[face].picture,
                          {plan.shape.width, plan.shape.height}, {});
  }
  return prefilteredByRoughness(faces);
}

}  // namespace

std::pair<std::string, float> writeTexture(const ImageSet& set, const TexturePlan& plan,
                                           const TextureOptions& options) {
  const TextureView& shape = plan.shape;
  TextureFile file(shape, plan.isKtx2);
  double squaredError = 0;
  std::vector<Faces> cube;
  for (std::uint32_t number = 0; number < shape.imageCount(); ++number) {
    const Image& image = set.images[number];
    const auto keptCount = static_cast<std::uint32_t>(std::min<std::size_t>(
        {image.stored ? image.stored->levels.size() : 0, plan.mostLevelsKept, shape.levelCount}));
    for (std::uint32_t level = 0; level < keptCount; ++level)
      std::ranges::copy(image.stored->levels[level], file.roomFor(level, number));
    if (keptCount == shape.levelCount) continue;

    if (options.prefilter == Prefilter::Roughness && number % 6 == 0)
      cube = prefiltered(std::span(set.images).subspan(number), plan);
    const Levels levels = cube.empty() ? levelsOf(image, plan, options) : Levels();
    for (std::uint32_t level = keptCount; level < shape.levelCount; ++level) {
      squaredError +=
          encodeLevel(cube.empty() ? levels[level] : cube[level][number % 6],
                      {shape.format, options.effort,
                       options.alphaCutoff > 0 ? options.alphaCutoff : 0.5F, level == 0},
                      file.roomFor(level, number));
    }
  }
  const double numberCount =
      1.0 * shape.width * shape.height * shape.imageCount() * plan.channelCount;
  const auto error = static_cast<float>(std::sqrt(squaredError / numberCount));
  return {std::move(file).finish(error), error};
}

}  // namespace kiln::pipeline
