#include "pipeline/builders/texture/shape/picture.hpp"

#include <algorithm>
#include <memory>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/system/parallel.hpp"

namespace kiln::pipeline {
namespace {

// The source's texels that one texel covers along an axis, and how much of it each takes up.
struct Footprint {
  std::size_t first;
  std::vector<float> shares;
};

std::vector<Footprint> footprintsOf(std::size_t from, std::size_t to) {
  std::vector<Footprint> footprints(to);
  for (std::size_t at = 0; at < to; ++at) {
    const std::size_t start = at * from;  // In units that both sizes divide.
    const std::size_t end = start + from;
    footprints[at].first = start / to;
    for (std::size_t source = start / to; source * to < end; ++source) {
      const std::size_t overlap = std::min(end, (source + 1) * to) - std::max(start, source * to);
      footprints[at].shares.push_back(static_cast<float>(overlap) / static_cast<float>(from));
    }
  }
  return footprints;
}

// Keeps the colours of an area that is all clear.
constexpr float leastWeight = 1e-12F;

struct Sum {
  Texel total{};
  float weight = 0;
};

void addRow(std::span<const Texel> row, float rowShare, std::span<const Footprint> columns,
            bool weighsByAlpha, std::span<Sum> sums) {
  for (std::size_t x = 0; x < sums.size(); ++x) {
    Sum sum = sums[x];
    const Texel* texel = &row[columns[x].first];
    for (const float columnShare : columns[x].shares) {
      const float share = rowShare * columnShare;
      const float weight = weighsByAlpha ? share * std::max((*texel)[3], leastWeight) : share;
      const Texel weights{weight, weight, weight, share};
      for (std::size_t channel = 0; channel < 4; ++channel)
        sum.total[channel] += weights[channel] * (*texel)[channel];
      sum.weight += weight;
      ++texel;
    }
    sums[x] = sum;
  }
}

}  // namespace

Picture pictureOf(Extent size, std::vector<Texel> texels) {
  return {size, [all = std::make_shared<std::vector<Texel>>(std::move(texels))](
                    std::size_t y, std::span<Texel> row) {
            std::copy_n(&(*all)[y * row.size()], row.size(), row.begin());
          }};
}

Picture changed(Picture picture, std::function<void(std::span<Texel> row, std::size_t y)> change) {
  return {picture.size, [read = std::move(picture.readRow), change = std::move(change)](
                            std::size_t y, std::span<Texel> row) {
            read(y, row);
            change(row, y);
          }};
}

void forRunsOfRows(std::size_t rowCount, std::size_t texelsPerRow,
                   const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t texelsPerRun = 1 << 16;
  inParallel(rowCount, texelsPerRun / texelsPerRow + 1, allowedThreads(), work);
}

Picture resized(const Picture& picture, Extent size, bool weighsByAlpha) {
  if (size == picture.size) return picture;
  const std::vector columns = footprintsOf(picture.size.width, size.width);
  const std::vector rows = footprintsOf(picture.size.height, size.height);
  std::vector<Texel> texels;
  reserveLarge(texels, size.area());
  texels.resize(size.area());
  forRunsOfRows(size.height, picture.size.width, [&](std::size_t begin, std::size_t end) {
    std::vector<Texel> row(picture.size.width);
    std::vector<Sum> sums;
    for (std::size_t y = begin; y < end; ++y) {
      sums.assign(size.width, {});
      for (std::size_t step = 0; step < rows[y].shares.size(); ++step) {
        picture.readRow(rows[y].first + step, row);
        addRow(row, rows[y].shares[step], columns, weighsByAlpha, sums);
      }
      std::ranges::transform(sums, &texels[y * size.width], [](const Sum& sum) {
        const auto [r, g, b, a] = sum.total;
        return Texel{r / sum.weight, g / sum.weight, b / sum.weight, a};
      });
    }
  });
  return pictureOf(size, std::move(texels));
}

}  // namespace kiln::pipeline
