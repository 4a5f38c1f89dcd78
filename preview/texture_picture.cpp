#include "preview/texture_picture.hpp"

#include <algorithm>
#include <cmath>

#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

Color shown(Color texel, TextureFormat format, Channel channel) {
  if (channel == Channel::All && format == TextureFormat::Bc4) channel = Channel::Red;
  if (channel == Channel::All) return texel;
  const std::uint8_t value = texel[static_cast<std::size_t>(channel) - 1];
  return {value, value, value, 255};
}

}  // namespace

Canvas drawTexture(const TextureView& texture, const Viewpoint& viewpoint, Size size) {
  const TextureLevel level = texture.level(viewpoint.level);
  const double scale = viewpoint.zoom * std::min(1.0 * size.width / texture.width,
                                                 1.0 * size.height / texture.height);
  // However thin it is, it shows.
  const double width = std::max(scale * texture.width, 4.0);
  const double height = std::max(scale * texture.height, 4.0);
  const int square = std::max(size.height / 48, 8);
  Canvas canvas(size);
  for (int y = 0; y < size.height; ++y) {
    const double v = 0.5 + (y + 0.5 - size.height * (0.5 + viewpoint.panY)) / height;
    for (int x = 0; x < size.width && v >= 0 && v < 1; ++x) {
      const double u = 0.5 + (x + 0.5 - 0.5 * size.width - size.height * viewpoint.panX) / width;
      if (u < 0 || u >= 1) continue;
      const Color texel =
          texelAt(texture.format, level, static_cast<std::uint32_t>(u * level.width),
                  static_cast<std::uint32_t>(v * level.height));
      const std::uint8_t grey = (x / square + y / square) % 2 == 0 ? 110 : 160;
      canvas.at(x, y) =
          over(shown(texel, texture.format, viewpoint.channel), {grey, grey, grey, 255});
    }
  }
  return canvas;
}

}  // namespace kiln::preview
