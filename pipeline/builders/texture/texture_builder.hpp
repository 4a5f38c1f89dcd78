// An image file comes in, and a .dds goes out. Data meets this folder's files in this order:
//
//   image_reader.hpp      decodes the file to a Picture (picture.hpp), with exif, tga and bmp_runs
//   texture_plan.hpp      chooses the size and the encoding (encodings.hpp) for the target
//   mips.hpp              makes the smaller levels
//   texture_encoder.hpp   writes them, with blocks.hpp for BC1 to BC5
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

// Makes the .dds file of a decoded image, as the job's settings and target ask.
std::string cookImage(Image image, const Job& job, Context& context);
// Returns what the kinds of job that call cookImage have in common.
JobKind cookingKind(Sharing sharing);

}  // namespace kiln::pipeline
