// Gathers the images of a texture from the files that its settings name: the faces of a cube, the
// layers of an array, and the images that give single channels.
#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/texture/read/image.hpp"

namespace kiln::pipeline {

extern const Setting channelsSetting;
extern const Setting cubeSetting;
extern const Setting layersSetting;

ImageSet readTextureSources(const Job& job, Context& context);

}  // namespace kiln::pipeline
