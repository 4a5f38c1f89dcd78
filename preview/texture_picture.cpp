#include "preview/texture_picture.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

Color shown(Color texel, TextureFormat format, Channel channel) {
  if (channel == Channel::All && (format == TextureFormat::Bc4 || format == TextureFormat::EacR11))
    channel = Channel::Red;
  if (channel == Channel::All) return texel;
  const std::uint8_t value = texel[static_cast<std::size_t>(channel) - 1];
  return {value, value, value, 255};
}

// Where the images are: a cube's faces in a cross, and layers in a grid.
struct Sheet {
  Sheet(const TextureView& texture, int shownImage) {
    if (shownImage >= 0 || texture.imageCount() == 1) {
      images = {std::max(shownImage, 0)};
    } else if (texture.imageCount() == 6 && texture.faceCount == 6) {
      columns = 4;
      images = {-1, 2, -1, -1, 1, 4, 0, 5, -1, 3, -1, -1};
    } else {
      columns = texture.faceCount == 6
                    ? 6
                    : static_cast<std::size_t>(std::ceil(std::sqrt(texture.layerCount)));
      images.assign((texture.imageCount() + columns - 1) / columns * columns, -1);
      std::iota(images.begin(), images.begin() + texture.imageCount(), 0);
    }
  }

  std::size_t rows() const { return images.size() / columns; }

  std::size_t columns = 1;
  std::vector<int> images;  // By rows, with -1 for a gap.
};

}  // namespace

std::string describeImages(const TextureView& texture, int shownImage) {
  static constexpr const char* faces[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
  const bool isCube = texture.faceCount == 6;
  const bool isArray = texture.layerCount > 1;
  if (shownImage < 0)
    return (isCube ? ", cube" : "") +
           (isArray ? fmt::format(", {} layers", texture.layerCount) : "");
  return (isArray ? fmt::format(", layer {}", shownImage / texture.faceCount) : "") +
         (isCube ? fmt::format(", face {}", faces[shownImage % 6]) : "");
}

Canvas drawTexture(const TextureView& texture, const Viewpoint& viewpoint, Size size) {
  const Sheet sheet(texture, viewpoint.image);
  std::vector<TextureLevel> levels(sheet.images.size());
  std::ranges::transform(sheet.images, levels.begin(), [&](int image) {
    return texture.level(viewpoint.level, std::max(image, 0));
  });
  const TextureLevel level = texture.shapeOf(viewpoint.level);
  const auto across = static_cast<double>(sheet.columns * texture.width);
  const auto down = static_cast<double>(sheet.rows() * texture.height);
  const double scale = viewpoint.zoom * std::min(size.width / across, size.height / down);
  // However thin it is, it shows.
  const double width = std::max(scale * across, 4.0);
  const double height = std::max(scale * down, 4.0);
  const int square = std::max(size.height / 48, 8);
  Canvas canvas(size);
  for (int y = 0; y < size.height; ++y) {
    const double v = 0.5 + (y + 0.5 - size.height * (0.5 + viewpoint.panY)) / height;
    for (int x = 0; x < size.width && v >= 0 && v < 1; ++x) {
      const double u = 0.5 + (x + 0.5 - 0.5 * size.width - size.height * viewpoint.panX) / width;
      if (u < 0 || u >= 1) continue;
      const auto column =
          static_cast<std::uint32_t>(u * static_cast<double>(sheet.columns * level.width));
      const auto row =
          static_cast<std::uint32_t>(v * static_cast<double>(sheet.rows() * level.height));
      const std::size_t place = row / level.height * sheet.columns + column / level.width;
      if (sheet.images[place] < 0) continue;
      const Color texel =
          texelAt(texture.format, levels[place], column % level.width, row % level.height);
      const std::uint8_t grey = (x / square + y / square) % 2 == 0 ? 110 : 160;
      canvas.at(x, y) =
          over(shown(texel, texture.format, viewpoint.channel), {grey, grey, grey, 255});
    }
  }
  return canvas;
}

}  // namespace kiln::preview
