#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/texture/read/image.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {

extern const Warning encodingLossWarning;
extern const Warning needsExtensionWarning;
extern const Warning notNormalsWarning;
extern const Warning stretchedWarning;

// What some images are to become.
struct TexturePlan {
  TextureView shape;  // It has no data.
  bool isKtx2;
  // The alpha says where the picture is, so what lies under clear texels is never seen.
  bool isCutOut;
  std::uint32_t
      mostLevelsKept;  // So many levels are copied from the sources' own blocks, if they have them.
  int channelCount;    // The channels that the error is spread over.
};

// Whether a job's file is a .ktx2. Its path must be known before its source is read.
bool makesKtx2(const Job& job);

// Chooses from the options and the target, and reports what the choice would lose.
TexturePlan planTexture(const ImageSet& set, const TextureOptions& options, const Job& job,
                        Context& context);

}  // namespace kiln::pipeline
