#pragma once

#include <span>

#include "preview/canvas.hpp"
#include "preview/drawable.hpp"
#include "preview/preview_asset.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

inline constexpr Color backFaceColor{255, 0, 200, 255};
inline constexpr Color boneColor{120, 255, 110, 255};
inline constexpr Color normalColor{70, 230, 255, 255};

// Draws the level that the viewpoint asks for, or else the last. It is lit from the camera, on a
// clear ground. `looks` are by submesh, and lines are `lineWidth` pixels wide.
Canvas drawDrawable(const Drawable& drawable, std::span<const Look> looks,
                    const Viewpoint& viewpoint, Size size, int lineWidth);

}  // namespace kiln::preview
