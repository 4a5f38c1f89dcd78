#pragma once

#include "kiln/texture.hpp"
#include "preview/canvas.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

// One mip at the size of the whole, unfiltered, over a chequerboard and on a clear ground.
Canvas drawTexture(const TextureView& texture, const Viewpoint& viewpoint, Size size);

// Returns such words as ", face +x" for the caption, or none for a texture of one image.
std::string describeImages(const TextureView& texture, int shownImage);

}  // namespace kiln::preview
