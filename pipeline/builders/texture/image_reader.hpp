#pragma once

#include "pipeline/base/source_file.hpp"
#include "pipeline/builders/texture/picture.hpp"

namespace kiln::pipeline {

struct Image {
  Picture picture;
  bool isHdr = false;
  bool hasAlpha = false;         // Some texel is not opaque.
  bool hasPartialAlpha = false;  // Some texel is not clear either.
};

// PNG, JPEG, TGA, BMP or Radiance HDR, by its contents. Grey fills red, green and blue.
Image readImage(const SourceFile& file, bool isSrgb);

}  // namespace kiln::pipeline
