#include "pipeline/builders/texture/shape/packed_image.hpp"

#include <algorithm>

#include "pipeline/builders/srgb.hpp"

namespace kiln::pipeline {

// A smaller source repeats its texels.
Image withChannel(Image image, std::size_t channel, const Image& source, NumberSource choice,
                  bool isSrgb) {
  if (choice.channel == NumberSource::Coverage)
    choice.channel = source.hasAlpha ? NumberSource::Alpha : NumberSource::Red;
  const Extent size{std::max(image.picture.size.width, source.picture.size.width),
                    std::max(image.picture.size.height, source.picture.size.height)};
  if (image.isPremultiplied) image = withStraightAlpha(std::move(image));
  image.stored.reset();
  image.picture = changed(
      resized(image.picture, size, {}),
      [=, from = source.picture](std::span<Texel> row, std::size_t y) {
        std::vector<Texel> read(from.size.width);
        from.readRow(y * from.size.height / size.height, read);
        for (std::size_t x = 0; x < row.size(); ++x) {
          const float number = std::clamp(
              choice.bias + choice.scale * read[x * read.size() / row.size()][choice.channel], 0.0F,
              1.0F);
          row[x][channel] = isSrgb ? static_cast<float>(linearFromSrgb(number)) : number;
        }
      });
  if (channel < 3) return image;
  describeAlpha(image);
  image.hasColorsUnderClear = false;
  return image;
}

Image packImage(const PackedImage& packed,
                const std::function<Image(const ImageName& name, bool isSrgb)>& read) {
  Image image = packed.colors.isThere() ? withoutAlpha(read(packed.colors, true))
                                        : Image{pictureOf({1, 1}, {Texel{1, 1, 1, 1}})};
  Image source;
  for (std::size_t at = 0; at < packed.channels.size(); ++at) {
    const ImageName& name = packed.channels[at].image;
    if (!name.isThere()) continue;
    if (at == 0 || name != packed.channels[at - 1].image) source = read(name, false);
    image = withChannel(std::move(image), at, source, packed.channels[at].source);
  }
  return image;
}

}  // namespace kiln::pipeline
