#include "pipeline/builders/texture/shape/packed_image.hpp"

#include <algorithm>

namespace kiln::pipeline {
namespace {

// Returns `picture` with one channel taken from `source`. A smaller source repeats its texels.
Picture withChannel(Picture picture, std::size_t channel, const Image& source,
                    NumberSource choice) {
  if (choice.channel == NumberSource::Coverage)
    choice.channel = source.hasAlpha ? NumberSource::Alpha : NumberSource::Red;
  const std::size_t height = picture.size.height;
  return changed(std::move(picture),
                 [=, from = source.picture](std::span<Texel> row, std::size_t y) {
                   std::vector<Texel> read(from.size.width);
                   from.readRow(y * from.size.height / height, read);
                   for (std::size_t x = 0; x < row.size(); ++x) {
                     const float number = read[x * read.size() / row.size()][choice.channel];
                     row[x][channel] = std::clamp(choice.bias + choice.scale * number, 0.0F, 1.0F);
                   }
                 });
}

void describeAlphaOfPicture(Image& image) {
  std::vector<Texel> row(image.picture.size.width);
  for (std::size_t y = 0; y < image.picture.size.height && !image.hasPartialAlpha; ++y) {
    image.picture.readRow(y, row);
    for (const Texel& texel : row) {
      image.hasAlpha |= texel[3] < 1;
      image.hasPartialAlpha |= texel[3] > 0 && texel[3] < 1;
    }
  }
}

}  // namespace

Image packImage(const PackedImage& packed,
                const std::function<Image(const ImageName& name, bool isSrgb)>& read) {
  const Image colors = packed.colors.isThere() ? withoutAlpha(read(packed.colors, true))
                                               : Image{pictureOf({1, 1}, {Texel{1, 1, 1, 1}})};
  Extent size = colors.picture.size;
  std::array<Image, 4> sources{};
  for (std::size_t at = 0; at < sources.size(); ++at) {
    const ImageName& name = packed.channels[at].image;
    if (!name.isThere()) continue;
    const bool isAsBefore = at > 0 && name == packed.channels[at - 1].image;
    sources[at] = isAsBefore ? sources[at - 1] : read(name, false);
    size = {std::max(size.width, sources[at].picture.size.width),
            std::max(size.height, sources[at].picture.size.height)};
  }
  const auto fillWhite = [](std::size_t, std::span<Texel> row) {
    std::ranges::fill(row, Texel{1, 1, 1, 1});
  };
  Image image{
      packed.colors.isThere() ? resized(colors.picture, size, false) : Picture{size, fillWhite},
      colors.isHdr};
  for (std::size_t at = 0; at < sources.size(); ++at) {
    if (packed.channels[at].image.isThere())
      image.picture =
          withChannel(std::move(image.picture), at, sources[at], packed.channels[at].source);
  }
  if (packed.channels[3].image.isThere()) describeAlphaOfPicture(image);
  return image;
}

}  // namespace kiln::pipeline
