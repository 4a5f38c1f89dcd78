#include "pipeline/builders/texture/shape/mips.hpp"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

Extent halfOf(Extent size) { return {std::max(size.width / 2, 1U), std::max(size.height / 2, 1U)}; }

// Texels that tie for the last place would pass or fail together, so an evenly spread share of them
// falls to the next lower alpha.
Picture withCoverage(const Picture& level, double coverage, float cutoff) {
  std::vector<float> alphas;
  forEachTexel(level, [&](const Texel& texel) { alphas.push_back(texel[3]); });
  const std::ptrdiff_t wanted = std::llround(coverage * static_cast<double>(alphas.size()));
  if (wanted == 0) return level;
  std::ranges::nth_element(alphas, alphas.begin() + wanted - 1, std::greater());
  const float last = alphas[wanted - 1];
  float below = 0;
  for (const float alpha : alphas) below = alpha < last ? std::max(below, alpha) : below;
  const auto share =
      static_cast<double>(std::count(alphas.begin(), alphas.begin() + wanted, last)) /
      static_cast<double>(std::ranges::count(alphas, last));
  const float scale =
      last == 0 || (below < cutoff && cutoff <= last) ? 1 : 2 * cutoff / (last + below);
  return changed(level, [=](std::span<Texel> row, std::size_t y) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      // These two steps, from the plastic number, fill a plane with no clumps.
      const auto loses = [&] {
        return std::fmod(
                   0.7548776662 * static_cast<double>(x) + 0.5698402910 * static_cast<double>(y),
                   1) >= share;
      };
      float& alpha = row[x][3];
      alpha = std::min(scale * (alpha == last && loses() ? below : alpha), 1.0F);
    }
  });
}

}  // namespace

std::vector<Picture> mipsOf(const Picture& picture, Filtering filtering) {
  std::vector levels{picture};
  while (levels.back().size.area() > 1)
    levels.push_back(resized(levels.back(), halfOf(levels.back().size), filtering));
  return levels;
}

void bleedIntoClear(std::span<Picture> levels) {
  for (std::size_t number = levels.size() - 1; number-- > 0;) {
    const std::size_t height = levels[number].size.height;
    levels[number] = changed(levels[number], [coarser = levels[number + 1], height](
                                                 std::span<Texel> row, std::size_t y) {
      if (std::ranges::none_of(row, [](const Texel& it) { return it[3] == 0; })) return;
      std::vector<Texel> around(coarser.size.width);
      coarser.readRow(y * coarser.size.height / height, around);
      for (std::size_t x = 0; x < row.size(); ++x) {
        if (row[x][3] == 0)
          std::copy_n(around[x * around.size() / row.size()].begin(), 3, row[x].begin());
      }
    });
  }
}

void keepCoverage(std::span<Picture> levels, const Picture& source, float cutoff) {
  double covered = 0;
  forEachTexel(source, [&](const Texel& texel) { covered += texel[3] >= cutoff; });
  for (Picture& level : levels) {
    if (level.size != source.size)
      level = withCoverage(level, covered / static_cast<double>(source.size.area()), cutoff);
  }
}

Picture renormalized(Picture picture) {
  return changed(std::move(picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (auto& [r, g, b, a] : row) {
      const float x = r - 0.5F;
      const float y = g - 0.5F;
      const float z = b - 0.5F;
      const float length = std::sqrt(x * x + y * y + z * z);
      const bool hasDirection = length > 0.01F;
      r = hasDirection ? 0.5F + 0.5F * x / length : 0.5F;
      g = hasDirection ? 0.5F + 0.5F * y / length : 0.5F;
      b = hasDirection ? 0.5F + 0.5F * z / length : 1;
    }
  });
}

Picture premultiplied(Picture picture) {
  return changed(std::move(picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row)
      texel = {texel[0] * texel[3], texel[1] * texel[3], texel[2] * texel[3], texel[3]};
  });
}

}  // namespace kiln::pipeline
