// A model may keep roughness, metal and opacity in images of their own, or in other channels than
// a shader reads them from. A packed image puts them where the shader wants them.
#pragma once

#include "pipeline/builders/model/model_material.hpp"
#include "pipeline/builders/texture/read/image.hpp"

namespace kiln::pipeline {

struct PackedImage {
  static constexpr std::string_view kind = "packed image";

  struct Channel {
    ImageName image;
    NumberSource source;
  };

  ImageName colors;  // Gives red, green and blue, if it is there.
  // Each that has an image replaces one channel. A channel that nothing gives is 1.
  std::array<Channel, 4> channels;
};

template <typename Wire>
void fields(Wire& wire, PackedImage& it) {
  wire(it.colors);
  for (PackedImage::Channel& channel : it.channels) wire(channel.image, channel.source);
}

// Returns the image with one channel taken from `source`. It is as wide as the wider, and as high
// as the higher. With `isSrgb`, the number that is taken is turned into linear light.
Image withChannel(Image image, std::size_t channel, const Image& source, NumberSource choice,
                  bool isSrgb = false);

// `read` decodes one of the images. The result is as wide as the widest, and as high as the
// highest.
Image packImage(const PackedImage& packed,
                const std::function<Image(const ImageName& name, bool isSrgb)>& read);

}  // namespace kiln::pipeline
