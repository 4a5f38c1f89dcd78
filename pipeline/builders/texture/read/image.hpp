#pragma once

#include <optional>

#include "kiln/texture.hpp"
#include "pipeline/base/contents.hpp"
#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

// The levels of a source that is encoded already.
struct StoredLevels {
  TextureFormat format;
  std::vector<Contents> levels;
};

struct Image {
  Picture picture;
  bool isHdr = false;
  bool hasAlpha = false;         // Some texel is not opaque.
  bool hasPartialAlpha = false;  // Some texel is not clear either.
  // The clear texels are not a plain black or white, as a paint program leaves those of a cut-out.
  // They may be a picture, with gloss or a mask packed into its alpha.
  bool hasColorsUnderClear = false;
  bool isPremultiplied = false;  // Only a .dds or a .ktx2 stays so.
  // Whatever changes the picture must drop these.
  std::optional<StoredLevels> stored;
};

// The images of one texture, all of one size: each layer's faces in turn.
struct ImageSet {
  std::vector<Image> images;
  std::uint32_t faceCount = 1;
};

// Sets the three members that describe the alpha, by reading every texel.
void describeAlpha(Image& image);
Image withoutAlpha(Image image);
// Divides the colours by their alpha, for a source that stores them multiplied.
Image withStraightAlpha(Image image);
// For a picture of bytes that are sRGB.
Picture inLinearLight(Picture picture);

}  // namespace kiln::pipeline
