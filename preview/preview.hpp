#pragma once

#include <optional>

#include "kiln/texture.hpp"
#include "preview/canvas.hpp"
#include "preview/drawable.hpp"
#include "preview/preview_asset.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

inline constexpr Size viewSize{960, 720};
inline constexpr Color backdropColor{38, 41, 48, 255};

// A asset, decoded. It is drawn on the processor, so any target's files show on any machine.
class Preview {
 public:
  // Fails if the file is damaged.
  explicit Preview(PreviewAsset asset);
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;

  bool isTexture() const { return texture_.has_value(); }
  int levelCount() const;

  // On the backdrop, under a caption. `smoothness` is the side of each pixel's square of samples.
  Canvas picture(std::string_view title, Viewpoint viewpoint, Size size, int smoothness) const;
  Canvas thumbnail(int side) const;

 private:
  Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const;
  std::string caption(const Viewpoint& viewpoint) const;

  PreviewAsset asset_;
  std::optional<TextureView> texture_;
  Drawable drawable_;
};

}  // namespace kiln::preview
