#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace kiln::pipeline {

// Red, green, blue and straight alpha, as a shader will get them: colours are in linear light.
using Texel = std::array<float, 4>;

// Brings a source's number into the range of a half float. One that is not a number becomes 0.
inline float finiteOf(float number) {
  return std::isnan(number) ? 0 : std::clamp(number, -65504.0F, 65504.0F);
}

struct Extent {
  std::uint32_t width;
  std::uint32_t height;

  std::size_t area() const { return std::size_t{width} * height; }
  bool operator==(const Extent&) const = default;
};

// Gives its rows as they are asked for, from any thread, so that a large source is never held as
// floats. Copies share the texels.
struct Picture {
  Extent size;
  std::function<void(std::size_t y, std::span<Texel> row)> readRow;
};

Picture pictureOf(Extent size, std::vector<Texel> texels);
// Returns the picture with change(row, y) applied to each row.
Picture changed(Picture picture, std::function<void(std::span<Texel> row, std::size_t y)> change);

// Calls work(begin, end) for runs of rows, on as many threads as are allowed.
void forRunsOfRows(std::size_t rowCount, std::size_t texelsPerRow,
                   const std::function<void(std::size_t, std::size_t)>& work);

template <typename Visit>
void forEachTexel(const Picture& picture, Visit visit) {
  std::vector<Texel> row(picture.size.width);
  for (std::size_t y = 0; y < picture.size.height; ++y) {
    picture.readRow(y, row);
    for (const Texel& texel : row) visit(texel);
  }
}

struct Filtering {
  bool weighsByAlpha = false;  // What is clear then lends no colour.
  // Each texel then takes in half of its neighbours' areas too, and those across the edges.
  bool wraps = false;
};

// Each texel is the mean of the area that it covers. A very large result is not kept, but worked
// out again each time that it is read.
Picture resized(const Picture& picture, Extent size, Filtering filtering);

}  // namespace kiln::pipeline
