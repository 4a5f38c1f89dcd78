#include "pipeline/builders/atlas/cell.hpp"

namespace kiln::pipeline {
namespace {

// The colours spread outwards one texel at a time.
void fillClearTexels(Bitmap& sprite) {
  const std::uint32_t width = sprite.size.width;
  std::vector<std::uint8_t> hasColor(sprite.size.area());
  std::vector<std::uint32_t> queue;
  for (std::uint32_t at = 0; at < hasColor.size(); ++at) {
    hasColor[at] = sprite.texels[std::size_t{4} * at + 3] != 0;
    if (hasColor[at] != 0) queue.push_back(at);
  }
  for (std::size_t next = 0; next < queue.size() && queue.size() < hasColor.size(); ++next) {
    const std::uint32_t from = queue[next];
    const std::uint32_t x = from % width;
    for (const std::uint32_t to :
         {x > 0 ? from - 1 : from, x + 1 < width ? from + 1 : from, from - width, from + width}) {
      if (to >= hasColor.size() || std::exchange(hasColor[to], 1) != 0) continue;
      std::copy_n(&sprite.texels[std::size_t{4} * from], 3, &sprite.texels[std::size_t{4} * to]);
      queue.push_back(to);
    }
  }
}

}  // namespace

Extent CellRules::unitsFor(Extent sprite) const {
  const auto unitsOf = [&](std::uint32_t side) { return (side + 2 * margin + unit - 1) / unit; };
  return sprite.area() == 0 ? Extent{} : Extent{unitsOf(sprite.width), unitsOf(sprite.height)};
}

Bitmap CellRules::cellOf(Bitmap sprite) const {
  fillClearTexels(sprite);
  const auto [width, height] = sprite.size;
  Bitmap cell =
      blankBitmap({unit * unitsFor(sprite.size).width, unit * unitsFor(sprite.size).height}, 4);
  const auto nearest = [&](std::uint32_t inCell, std::uint32_t side) -> std::size_t {
    return std::clamp(inCell, margin, margin + side - 1) - margin;
  };
  char* next = cell.texels.data();
  for (std::uint32_t y = 0; y < cell.size.height; ++y) {
    const char* row = &sprite.texels[4 * nearest(y, height) * width];
    for (std::uint32_t x = 0; x < cell.size.width; ++x)
      next = std::copy_n(row + 4 * nearest(x, width), 4, next);
  }
  return cell;
}

}  // namespace kiln::pipeline
