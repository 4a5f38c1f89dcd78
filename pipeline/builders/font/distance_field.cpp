// The edge is traced in a large bitmap, by marching squares. The outline itself would not do: the
// strokes of a variable font overlap, and their hidden edges would show as seams.

#include "pipeline/builders/font/distance_field.hpp"

namespace kiln::pipeline {
namespace {

using EdgePoint = std::array<float, 2>;

int floorOfTexels(int pixels) {
  return (pixels - (pixels < 0 ? fieldOversampling - 1 : 0)) / fieldOversampling;
}

// How much of each pixel is covered, less a half. It has a clear rim, so that every edge closes.
class Coverage {
 public:
  explicit Coverage(const Bitmap& bitmap)
      : width(static_cast<int>(bitmap.size.width) + 2),
        height(static_cast<int>(bitmap.size.height) + 2),
        padded_(blankBitmap({bitmap.size.width + 2, bitmap.size.height + 2}, 1)) {
    paste(bitmap, {0, 1, 1}, padded_);
  }

  float at(int x, int y) const { return static_cast<float>(row(y)[x]) - 127.5F; }
  bool isInside(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && at(x, y) > 0;
  }
  // Whether the edge passes between this pixel and the three to its right and below it.
  bool hasEdge(int x, int y) const {
    const unsigned char* upper = row(y) + x;
    const unsigned char* lower = upper + width;
    return (((upper[0] ^ upper[1]) | (upper[0] ^ lower[0]) | (upper[0] ^ lower[1])) & 0x80) != 0;
  }

  int width;
  int height;

 private:
  const unsigned char* row(int y) const {
    return reinterpret_cast<const unsigned char*>(padded_.texels.data()) +
           std::ptrdiff_t{y} * width;
  }

  Bitmap padded_;
};

// Calls visit(from, to) for each piece of the edge. The centres of pixels are at whole numbers.
template <typename Visit>
void traceEdge(const Coverage& coverage, Visit visit) {
  constexpr int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
  for (int y = 0; y + 1 < coverage.height; ++y) {
    for (int x = 0; x + 1 < coverage.width; ++x) {
      if (!coverage.hasEdge(x, y)) continue;
      std::optional<EdgePoint> start;
      for (std::size_t side = 0; side < 4; ++side) {
        const auto [fromX, fromY] = corners[side];
        const auto [toX, toY] = corners[side + 1];
        const float from = coverage.at(x + fromX, y + fromY);
        const float to = coverage.at(x + toX, y + toY);
        if ((from > 0) == (to > 0)) continue;
        const float share = from / (from - to);
        const EdgePoint crossing{
            static_cast<float>(x + fromX) + share * static_cast<float>(toX - fromX),
            static_cast<float>(y + fromY) + share * static_cast<float>(toY - fromY)};
        if (start) visit(*start, crossing);
        start = start ? std::nullopt : std::optional(crossing);
      }
    }
  }
}

// The square of each texel's distance to the nearest piece of edge so far.
class SquaredDistances {
 public:
  SquaredDistances(int width, int height, int spread)
      : width_(width),
        height_(height),
        reach_(spread),
        squares_(static_cast<std::size_t>(width) * height, static_cast<float>(spread * spread)) {}

  // The centres of texels are at whole numbers.
  void addPiece(EdgePoint from, EdgePoint to) {
    const float alongX = to[0] - from[0];
    const float alongY = to[1] - from[1];
    const float overLength = 1 / std::max(alongX * alongX + alongY * alongY, 1e-12F);
    const int left = std::max(static_cast<int>(from[0]) - reach_, 0);
    const int right = std::min(static_cast<int>(from[0]) + reach_ + 2, width_);
    const int bottom = std::min(static_cast<int>(from[1]) + reach_ + 2, height_);
    for (int y = std::max(static_cast<int>(from[1]) - reach_, 0); y < bottom; ++y) {
      float* row = &squares_[static_cast<std::size_t>(y) * width_];
      const float down = static_cast<float>(y) - from[1];
      for (int x = left; x < right; ++x) {
        const float across = static_cast<float>(x) - from[0];
        const float share =
            std::min(std::max((across * alongX + down * alongY) * overLength, 0.0F), 1.0F);
        const float gapX = across - share * alongX;
        const float gapY = down - share * alongY;
        row[x] = std::min(row[x], gapX * gapX + gapY * gapY);
      }
    }
  }

  float distance(std::size_t texel) const { return std::sqrt(squares_[texel]); }

 private:
  int width_;
  int height_;
  int reach_;
  std::vector<float> squares_;
};

}  // namespace

GlyphImage distanceFieldOf(const GlyphImage& large, int spread) {
  GlyphImage field{.advance = large.advance / fieldOversampling};
  if (large.bitmap.size.area() == 0) return field;
  const Coverage coverage(large.bitmap);
  field.left = floorOfTexels(large.left) - spread;
  field.top = floorOfTexels(large.top) - spread;
  const int width = spread - floorOfTexels(2 - large.left - coverage.width) - field.left;
  const int height = spread - floorOfTexels(2 - large.top - coverage.height) - field.top;
  // This is the pixel of `coverage` at the centre of the field's first texel.
  const int firstX = field.left * fieldOversampling + fieldOversampling / 2 - large.left + 1;
  const int firstY = field.top * fieldOversampling + fieldOversampling / 2 - large.top + 1;

  SquaredDistances distances(width, height, spread);
  const auto inTexels = [&](EdgePoint it) {
    return EdgePoint{(it[0] - static_cast<float>(firstX)) / fieldOversampling,
                     (it[1] - static_cast<float>(firstY)) / fieldOversampling};
  };
  traceEdge(coverage, [&](EdgePoint from, EdgePoint to) {
    distances.addPiece(inTexels(from), inTexels(to));
  });

  field.bitmap =
      blankBitmap({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}, 1);
  for (int at = 0; at < width * height; ++at) {
    const bool isInside = coverage.isInside(firstX + at % width * fieldOversampling,
                                            firstY + at / width * fieldOversampling);
    const float share = distances.distance(at) / static_cast<float>(spread);
    field.bitmap.texels[at] =
        static_cast<char>(std::lround(127.5F + 127.5F * (isInside ? share : -share)));
  }
  return field;
}

}  // namespace kiln::pipeline
