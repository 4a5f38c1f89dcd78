// An image file comes in, and a .dds goes out. Data meets this folder's files in this order:
//
//   image_reader.hpp      decodes the file to a Picture (picture.hpp), with exif, tga and bmp_runs
//   texture_plan.hpp      chooses the size and the encoding (encodings.hpp) for the target
//   mips.hpp              makes the smaller levels
//   texture_encoder.hpp   writes them, with blocks.hpp for BC1 to BC5
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/model/model_material.hpp"

namespace kiln::pipeline {

extern const AssetType textureType;

// The jobs for textures that another asset names. Settings other than the defaults go into the tag.
Job textureJobFor(std::string source, Settings settings, Target target);
Job embeddedTextureJobFor(std::string model, const ModelImage& image, Settings settings,
                          Target target);
// One texel that is white, or a normal that points straight out. It is named after `owner`.
Job plainTextureJobFor(std::string owner, bool isNormal, Target target);

// Whether an image file has EXIF data that turns it. A job of its own finds that out, so the one
// that asks does not run again whenever the image is edited.
bool hasExifRotation(const std::string& image, Context& context);

}  // namespace kiln::pipeline
