#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType textureType;

// Whether an image file has EXIF data that turns it. A job of its own finds that out, so the one
// that asks does not run again whenever the image is edited.
bool hasExifRotation(const std::string& image, Target target, Context& context);

}  // namespace kiln::pipeline
