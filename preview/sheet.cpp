#include "preview/sheet.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/builders/texture/encodings.hpp"
#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

// A place on the canvas, in pixels.
struct TileFrame {
  double left, top, width, height;
};

Color channelOf(Color texel, Channel channel) {
  if (channel == Channel::All) return texel;
  const std::uint8_t value = texel[static_cast<std::size_t>(channel) - 1];
  return {value, value, value, 255};
}

// Returns the first pixel whose centre is at or past a place.
int pixelFrom(double place, int side) {
  return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, side));
}

void drawTile(const Tile& tile, TileFrame frame, const Viewpoint& viewpoint, Canvas& canvas) {
  const TextureView& texture = *tile.texture;
  const TextureLevel level =
      texture.level(std::min<std::uint32_t>(viewpoint.level, texture.levelCount - 1), tile.image);
  const bool isGrey =
      viewpoint.channel == Channel::All && pipeline::encodingOf(texture.format).colorChannels == 1;
  const auto texelOf = [](int pixel, double start, double length, std::uint32_t side) {
    return std::min(static_cast<std::uint32_t>((pixel + 0.5 - start) / length * side), side - 1);
  };
  const auto [width, height] = canvas.size;
  const int square = std::max(height / 48, 8);
  for (int y = pixelFrom(frame.top, height); y < pixelFrom(frame.top + frame.height, height); ++y) {
    for (int x = pixelFrom(frame.left, width), end = pixelFrom(frame.left + frame.width, width);
         x < end; ++x) {
      const Color texel =
          texelAt(texture.format, level, texelOf(x, frame.left, frame.width, level.width),
                  texelOf(y, frame.top, frame.height, level.height));
      const std::uint8_t grey = (x / square + y / square) % 2 == 0 ? 110 : 160;
      canvas.at(x, y) = over(channelOf(texel, isGrey ? Channel::Red : viewpoint.channel),
                             {grey, grey, grey, 255});
    }
  }
}

void drawOutlines(const Tile& tile, TileFrame frame, int thickness, Canvas& canvas) {
  const double scale = frame.width / tile.texture->width;
  const auto pixelOf = [&](double start, int texels) {
    return static_cast<int>(std::clamp(std::round(start + scale * texels), -1e6, 1e6));
  };
  for (const auto& [page, x, y, width, height] : tile.outlines) {
    const int left = pixelOf(frame.left, x), right = pixelOf(frame.left, x + width);
    const int top = pixelOf(frame.top, y), bottom = pixelOf(frame.top, y + height);
    for (const int row : {top, bottom - thickness})
      fill(canvas, left, row, right, row + thickness, wireColor);
    for (const int column : {left, right - thickness})
      fill(canvas, column, top, column + thickness, bottom, wireColor);
  }
}

}  // namespace

Canvas drawSheet(std::span<const Tile> tiles, std::size_t columns, const Viewpoint& viewpoint,
                 Size size, int smoothness) {
  Canvas canvas({size.width * smoothness, size.height * smoothness});
  const auto [width, height] = canvas.size;
  double cellWidth = 0;
  double cellHeight = 0;
  for (const Tile& tile : tiles) {
    if (tile.texture == nullptr) continue;
    cellWidth = std::max<double>(cellWidth, tile.texture->width);
    cellHeight = std::max<double>(cellHeight, tile.texture->height);
  }
  const auto across = static_cast<double>(columns);
  const double down = std::ceil(static_cast<double>(tiles.size()) / across);
  const double scale =
      viewpoint.zoom * std::min(width / (across * cellWidth), height / (down * cellHeight));
  // The sheet is at least four samples wide and high, so that a very thin texture still shows.
  const double scaleX = std::max(scale, 4 / (across * cellWidth));
  const double scaleY = std::max(scale, 4 / (down * cellHeight));
  for (std::size_t at = 0; at < tiles.size(); ++at) {
    const TextureView* texture = tiles[at].texture;
    if (texture == nullptr) continue;
    const std::size_t row = at / columns;
    const TileFrame frame{0.5 * width + height * viewpoint.panX +
                              scaleX * cellWidth * (static_cast<double>(at % columns) - across / 2),
                          height * (0.5 + viewpoint.panY) +
                              scaleY * cellHeight * (static_cast<double>(row) - down / 2),
                          scaleX * texture->width, scaleY * texture->height};
    drawTile(tiles[at], frame, viewpoint, canvas);
    drawOutlines(tiles[at], frame, smoothness, canvas);
  }
  return shrunk(std::move(canvas), smoothness);
}

std::size_t columnsFor(std::size_t tileCount) {
  return static_cast<std::size_t>(std::ceil(std::sqrt(tileCount)));
}

std::string describeLevel(const TextureView& texture, std::string_view images,
                          const Viewpoint& viewpoint) {
  static constexpr const char* channels[] = {"all channels", "red", "green", "blue", "alpha"};
  const TextureLevel mip = texture.shapeOf(viewpoint.level);
  const TextureFormatInfo format = infoOf(texture.format);
  return fmt::format("{} x {}, {}{}{}, mip {} of 0 to {}, {}", mip.width, mip.height, format.name,
                     format.isSrgb ? " sRGB" : "", images, viewpoint.level, texture.levelCount - 1,
                     channels[static_cast<int>(viewpoint.channel)]);
}

}  // namespace kiln::preview
