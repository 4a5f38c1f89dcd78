// The textures that a model's materials ask for. A user cannot rename or edit what a model names,
// so these jobs take the images as the modelling program did: never turned by EXIF data, and each
// to a file of its own even where two have one stem.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/texture/shape/packed_image.hpp"

namespace kiln::pipeline {

// `model` is the job of the material that asks. Unless `keepsAlpha`, the texture is opaque.
Job textureJobForImage(const Job& model, const ImageName& image, Settings settings, bool keepsAlpha,
                       Context& context);
Job textureJobForPacked(const Job& model, const PackedImage& image, Settings settings);
// One texel that is white, or a normal that points straight out. It is named after `owner`.
Job plainTextureJobFor(std::string owner, bool isNormal, Target target);

// Returns the kinds of all those jobs.
std::vector<JobKind> modelTextureKinds();

}  // namespace kiln::pipeline
