// Image files come in, and a .dds or a .ktx2 goes out. Data meets this folder's files in this
// order:
//
//   texture_sources.hpp   finds the files of a cube's faces, an array's layers and packed channels
//   read/                 decodes each file to an Image, whose texels are a Picture
//   texture_plan.hpp      chooses the size and the encoding (encodings.hpp) for the target
//   texture_levels.hpp    makes each level with shape/, which resizes, folds cubes and prefilters
//   write/                encodes the levels into the file, with blocks/ for each block format
//
// model_textures.hpp has the jobs for the images of a model.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/texture/read/image_reader.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"

namespace kiln::pipeline {

extern const AssetType textureType;

// Returns the job for a texture that another asset names. Settings other than the defaults go into
// its tag. So does `image`, which tells apart the images that one source or one stem has.
Job textureJobFor(std::string source, Settings settings, Target target, std::string image = {});

// What is known of a texture without reading its image. It follows from the job's settings and the
// project's defaults.
struct TextureOutline {
  std::string path;  // Its run-time path.
  bool isCube;
  bool isArray;
};

// Registers the jobs. Each outline comes from a small job of its own that reads no image, so
// editing one does not build the asker again.
std::vector<TextureOutline> registerTextures(std::span<const Registration> textures,
                                             Context& context);

// The summary of a texture's job.
struct TextureSummary {
  std::uint32_t faceCount;
  std::uint32_t layerCount;
  float error;  // As in TextureView.
};

template <typename Wire>
void fields(Wire& wire, TextureSummary& it) {
  wire(it.faceCount, it.layerCount, it.error);
}

// Makes the file of decoded images, as the options and the job's target ask.
std::string cookImages(ImageSet set, const TextureOptions& options, const Job& job,
                       Context& context);
inline std::string cookImage(Image image, const Job& job, Context& context) {
  return cookImages({{std::move(image)}}, textureOptionsOf(job.settings), job, context);
}
// Returns what the kinds of job that call cookImage have in common.
JobKind cookingKind(Sharing sharing);

}  // namespace kiln::pipeline
