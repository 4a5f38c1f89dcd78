#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace kiln::pipeline {

// Red, green, blue and straight alpha, as a shader will get them: colours are in linear light.
using Texel = std::array<float, 4>;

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

// Each texel is the mean of the area that it covers. Weighted by alpha, what is clear lends no
// colour.
Picture resized(const Picture& picture, Extent size, bool weighsByAlpha);

}  // namespace kiln::pipeline
