#include "pipeline/builders/texture/shape/cube.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

namespace kiln::pipeline {
namespace {

// For each face: the directions of its middle, of its rows and of its columns.
constexpr std::array<Direction, 3> faceAxes[] = {
    {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}}, {{{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
    {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}},   {{{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}},
    {{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}},  {{{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

struct CrossLayout {
  Extent squares;
  std::array<std::array<std::uint32_t, 2>, 6> places;  // Each face's column and row.
};

constexpr CrossLayout crossLayouts[] = {
    {{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
    {{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}},
    {{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
    {{1, 6}, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}}};

Picture squareOf(const Picture& whole, std::uint32_t side, std::array<std::uint32_t, 2> place,
                 bool isTurned) {
  return {{side, side}, [=](std::size_t y, std::span<Texel> row) {
            std::vector<Texel> all(whole.size.width);
            whole.readRow(std::size_t{side} * place[1] + (isTurned ? side - 1 - y : y), all);
            std::copy_n(&all[std::size_t{side} * place[0]], side, row.begin());
            if (isTurned) std::ranges::reverse(row);
          }};
}

// Returns a picture of half the size, whose texels are the plain means of four. Unlike `resized`,
// it keeps no texels, since six faces of floats would take three quarters as much memory again as
// their panorama.
Picture meansOfFour(const Picture& fine) {
  return {{fine.size.width / 2, fine.size.height / 2}, [fine](std::size_t y, std::span<Texel> row) {
            std::vector<Texel> fineRow(fine.size.width);
            std::ranges::fill(row, Texel{});
            for (const std::size_t fineY : {2 * y, 2 * y + 1}) {
              fine.readRow(fineY, fineRow);
              for (std::size_t at = 0; at < 4 * fineRow.size(); ++at)
                row[at / 8][at % 4] += fineRow[at / 4][at % 4] / 4;
            }
          }};
}

}  // namespace

Direction directionAt(std::size_t face, float across, float down) {
  const auto& [middle, right, below] = faceAxes[face];
  const float scale = 1 / std::sqrt(1 + across * across + down * down);
  Direction direction;
  for (std::size_t at = 0; at < 3; ++at)
    direction[at] = scale * (middle[at] + across * right[at] + down * below[at]);
  return direction;
}

std::tuple<std::size_t, float, float> placeOnCube(Direction direction) {
  const auto axis = static_cast<std::size_t>(
      std::ranges::max_element(direction, {}, [](float it) { return std::abs(it); }) -
      direction.begin());
  const std::size_t face = 2 * axis + (direction[axis] < 0 ? 1 : 0);
  const auto along = [&, scale = 0.5F / std::abs(direction[axis])](const Direction& it) {
    return 0.5F + scale * (it[0] * direction[0] + it[1] * direction[1] + it[2] * direction[2]);
  };
  return {face, along(faceAxes[face][1]), along(faceAxes[face][2])};
}

Faces facesOf(std::uint32_t side, const std::function<Texel(Direction)>& texelAt) {
  Faces faces;
  const auto placeOf = [side](std::size_t at) {
    return static_cast<float>(2 * at + 1) / static_cast<float>(side) - 1;
  };
  for (std::size_t face = 0; face < 6; ++face) {
    faces[face] = {{side, side}, [=](std::size_t y, std::span<Texel> row) {
                     for (std::size_t x = 0; x < side; ++x)
                       row[x] = texelAt(directionAt(face, placeOf(x), placeOf(y)));
                   }};
  }
  return faces;
}

// A face covers a quarter of the way round. Its side is a multiple of 4, to fit whole blocks. Each
// texel is the mean of four places, since a single one can miss much of a small sun's light.
Faces facesOfPanorama(const Picture& panorama) {
  const std::uint32_t side = std::max((panorama.size.width + 8) / 16 * 4, 4U);
  Faces faces =
      facesOf(2 * side, [texels = std::make_shared<BlendedTexels>(panorama)](Direction it) {
        constexpr float share = std::numbers::inv_pi_v<float>;
        return texels->at(0.5F + 0.5F * share * std::atan2(it[2], it[0]),
                          share * std::acos(std::clamp(it[1], -1.0F, 1.0F)), true);
      });
  for (Picture& face : faces) face = meansOfFour(face);
  return faces;
}

// The foot of an upright cross is the last face, which folds round to stand on its head.
std::optional<Faces> facesOfCross(const Picture& cross) {
  for (const auto& [squares, places] : crossLayouts) {
    const std::uint32_t side = cross.size.width / squares.width;
    if (Extent{side * squares.width, side * squares.height} != cross.size) continue;
    Faces faces;
    for (std::size_t face = 0; face < 6; ++face)
      faces[face] = squareOf(cross, side, places[face], face == 5 && squares.height == 4);
    return faces;
  }
  return std::nullopt;
}

BlendedTexels::BlendedTexels(const Picture& picture) : size_(picture.size), texels_(size_.area()) {
  forRunsOfRows(size_.height, size_.width, [&](std::size_t begin, std::size_t end) {
    for (std::size_t y = begin; y < end; ++y)
      picture.readRow(y, std::span(texels_).subspan(y * size_.width, size_.width));
  });
}

Texel BlendedTexels::at(float u, float v, bool wrapsAcross) const {
  const auto around = [](float place, std::uint32_t side, bool wraps) {
    // One texel is added, so that the conversion rounds down.
    const float shifted = place * static_cast<float>(side) + 0.5F;
    const auto next = std::min(static_cast<std::uint32_t>(std::max(shifted, 0.0F)), side);
    return std::tuple(next > 0 ? next - 1
                      : wraps  ? side - 1
                               : 0,
                      next < side ? next
                      : wraps     ? 0
                                  : side - 1,
                      shifted - static_cast<float>(next));
  };
  const auto [left, right, across] = around(u, size_.width, wrapsAcross);
  const auto [top, bottom, down] = around(v, size_.height, false);
  const Texel* upper = &texels_[std::size_t{top} * size_.width];
  const Texel* lower = &texels_[std::size_t{bottom} * size_.width];
  Texel blend;
  for (std::size_t at = 0; at < 4; ++at) {
    const float above = upper[left][at] + across * (upper[right][at] - upper[left][at]);
    blend[at] =
        above + down * (lower[left][at] + across * (lower[right][at] - lower[left][at]) - above);
  }
  return blend;
}

}  // namespace kiln::pipeline
