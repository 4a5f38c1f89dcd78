#pragma once

#include "pipeline/base/sources/source_file.hpp"
#include "pipeline/builders/texture/shape/picture.hpp"

namespace kiln::pipeline {

struct Image {
  Picture picture;
  bool isHdr = false;
  bool hasAlpha = false;         // Some texel is not opaque.
  bool hasPartialAlpha = false;  // Some texel is not clear either.
  // The clear texels are not a plain black or white, as a paint program leaves those of a cut-out.
  // They may be a picture, with gloss or a mask packed into its alpha.
  bool hasColorsUnderClear = false;
};

// PNG, JPEG, TGA, BMP or Radiance HDR, by its contents. Grey fills red, green and blue.
// Before it decodes, it tells `reserve` how much memory the image and its mips will take.
Image readImage(SourceFile file, bool isSrgb, bool followsExif,
                const std::function<void(std::uint64_t)>& reserve);

// A quick look at a file. If it returns false, the image has no alpha.
bool mayHaveAlpha(std::string_view file);

Image withoutAlpha(Image image);

}  // namespace kiln::pipeline
