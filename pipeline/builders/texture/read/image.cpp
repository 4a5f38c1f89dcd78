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
  return changed(std::move(picture), [](std::span<Texel> row, std::size_t /*y*/) {
    for (Texel& texel : row) {
      for (float& number : std::span(texel).first<3>())
        number = linearFromSrgbByte(
            static_cast<std::uint8_t>(std::lround(255 * std::clamp(number, 0.0F, 1.0F))));
    }
  });
}

}  // namespace kiln::pipeline
