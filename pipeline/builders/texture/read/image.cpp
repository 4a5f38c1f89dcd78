#include "pipeline/builders/texture/read/image.hpp"

#include <algorithm>

#include "pipeline/builders/srgb.hpp"

namespace kiln::pipeline {

void describeAlpha(Image& image) {
  bool hasNonBlack = false;
  bool hasNonWhite = false;
  image.hasAlpha = image.hasPartialAlpha = false;
  forEachTexel(image.picture, [&](const Texel& texel) {
    image.hasAlpha |= texel[3] < 1;
    image.hasPartialAlpha |= texel[3] > 0 && texel[3] < 1;
    hasNonBlack |= texel[3] <= 0 && texel[0] + texel[1] + texel[2] != 0;
    hasNonWhite |= texel[3] <= 0 && texel[0] + texel[1] + texel[2] != 3;
  });
  image.hasColorsUnderClear = hasNonBlack && hasNonWhite;
}

Image withStraightAlpha(Image image) {
  image.isPremultiplied = false;
  if (!image.hasPartialAlpha) return image;
  image.stored.reset();
  image.picture = changed(std::move(image.picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) {
      for (float& color : std::span(texel).first<3>()) color /= texel[3] > 0 ? texel[3] : 1;
    }
  });
  return image;
}

Image withoutAlpha(Image image) {
  if (!image.hasAlpha) return image;
  if (image.isPremultiplied) image = withStraightAlpha(std::move(image));
  const auto fill = [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) texel[3] = 1;
  };
  return {changed(std::move(image.picture), fill), image.isHdr};
}

Picture inLinearLight(Picture picture) {
  static const auto lightOfBytes = [] {
    std::array<float, 256> table;
    for (std::size_t byte = 0; byte < 256; ++byte)
      table[byte] = static_cast<float>(linearFromSrgb(static_cast<double>(byte) / 255));
    return table;
  }();
  return changed(std::move(picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) {
      for (float& number : std::span(texel).first<3>())
        number = lightOfBytes[static_cast<std::size_t>(std::lround(255 * std::min(number, 1.0F)))];
    }
  });
}

}  // namespace kiln::pipeline
