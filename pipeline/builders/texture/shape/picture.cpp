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

// A footprint that wraps starts one whole side early, and may run on past the end.
std::vector<Footprint> footprintsOf(std::size_t from, std::size_t to, bool wraps) {
  std::vector<Footprint> footprints(to);
  // The units are so small that both sizes, and half a texel, are whole.
  const std::size_t margin = wraps && from != to ? from : 0;
  for (std::size_t at = 0; at < to; ++at) {
    const std::size_t start = 2 * from * (at + (wraps ? to : 0)) - margin;
    const std::size_t end = start + 2 * from + 2 * margin;
    footprints[at].first = start / (2 * to);
    for (std::size_t source = start / (2 * to); source * 2 * to < end; ++source) {
      const auto overlapWith = [&](std::size_t inset) {
        const std::size_t low = std::max(start + inset, source * 2 * to);
        return static_cast<float>(std::max(std::min(end - inset, (source + 1) * 2 * to), low) -
                                  low) /
               static_cast<float>(end - start - 2 * inset);
      };
      footprints[at].shares.push_back((overlapWith(0) + overlapWith(margin)) / 2);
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

class Resizer {
 public:
  Resizer(Picture picture, Extent size, Filtering filtering)
      : picture_(std::move(picture)),
        filtering_(filtering),
        columns_(footprintsOf(picture_.size.width, size.width, filtering.wraps)),
        rows_(footprintsOf(picture_.size.height, size.height, filtering.wraps)) {}

  // Fills whole rows, from `top` on. It sums the source's rows first, since that loop is the
  // simpler.
  void fill(std::size_t top, std::span<Texel> out) const {
    const std::size_t width = picture_.size.width;
    std::vector<Texel> row(width);
    std::vector<Sum> sums(filtering_.wraps ? 3 * width : width);
    for (std::size_t y = top; !out.empty(); ++y, out = out.subspan(columns_.size())) {
      for (std::size_t step = 0; step < rows_[y].shares.size(); ++step) {
        picture_.readRow((rows_[y].first + step) % picture_.size.height, row);
        addRow(row, rows_[y].shares[step], step == 0, sums.data());
      }
      for (std::size_t x = width; x < sums.size(); ++x) sums[x] = sums[x - width];
      std::ranges::transform(columns_, out.begin(), [&](const Footprint& column) {
        return meanOf(&sums[column.first], column.shares);
      });
    }
  }

 private:
  void addRow(std::span<const Texel> row, float share, bool isFirst, Sum* sums) const {
    for (const Texel& texel : row) {
      const float weight =
          filtering_.weighsByAlpha ? share * std::max(texel[3], leastWeight) : share;
      const Texel weights{weight, weight, weight, share};
      Sum sum = isFirst ? Sum() : *sums;
      for (std::size_t channel = 0; channel < 4; ++channel)
        sum.total[channel] += weights[channel] * texel[channel];
      *sums++ = {sum.total, sum.weight + weight};
    }
  }

  static Texel meanOf(const Sum* sums, std::span<const float> shares) {
    Sum all;
    for (const float share : shares) {
      for (std::size_t channel = 0; channel < 4; ++channel)
        all.total[channel] += share * sums->total[channel];
      all.weight += share * sums++->weight;
    }
    const Texel weights{all.weight, all.weight, all.weight, 1};
    for (std::size_t channel = 0; channel < 4; ++channel) all.total[channel] /= weights[channel];
    return all.total;
  }

  Picture picture_;
  Filtering filtering_;
  std::vector<Footprint> columns_;
  std::vector<Footprint> rows_;
};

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
  constexpr std::size_t texelsPerRun = 1 << 14;
  inParallel(rowCount, texelsPerRun / texelsPerRow + 1, allowedThreads(), work);
}

Picture resized(const Picture& picture, Extent size, Filtering filtering) {
  if (size == picture.size) return picture;
  const auto resizer = std::make_shared<Resizer>(picture, size, filtering);
  constexpr std::size_t mostKept = std::size_t{4096} * 4096;
  if (size.area() > mostKept)
    return {size, [resizer](std::size_t y, std::span<Texel> row) { resizer->fill(y, row); }};
  std::vector<Texel> texels;
  reserveLarge(texels, size.area());
  texels.resize(size.area());
  forRunsOfRows(size.height, picture.size.width, [&](std::size_t begin, std::size_t end) {
    resizer->fill(begin, std::span(texels).subspan(begin * size.width, (end - begin) * size.width));
  });
  return pictureOf(size, std::move(texels));
}

}  // namespace kiln::pipeline
