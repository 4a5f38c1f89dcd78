#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/texture/read/image_reader.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {

extern const Warning encodingLossWarning;
extern const Warning needsExtensionWarning;
extern const Warning notNormalsWarning;
extern const Warning stretchedWarning;

// What an image is to become.
struct TexturePlan {
  TextureFormat format;
  Extent size;
  // The alpha says where the picture is, so what lies under clear texels is never seen.
  bool isCutOut;
};

// Chooses from the options and the target, and reports what the choice would lose.
TexturePlan planTexture(const Image& image, const TextureOptions& options, const Job& job,
                        Context& context);

}  // namespace kiln::pipeline
