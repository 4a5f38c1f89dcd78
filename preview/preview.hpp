// A built file comes in, and a picture of it goes out. Data meets these files in this order:
//
//   preview_asset.hpp      loads the file, and the files that it names
//   posed_model.hpp        poses a model, and drawable.hpp decodes a mesh
//   drawable_picture.hpp   draws triangles, with rasterizer.hpp and paint.hpp
//   flat_picture.hpp       draws a texture, a font, an atlas or a sound
//   canvas.hpp             holds the pixels
//
// controls.hpp turns keys into a viewpoint, and window_main.cpp is the program that shows a window.
#pragma once

#include <optional>

#include "preview/canvas.hpp"
#include "preview/drawable.hpp"
#include "preview/flat_picture.hpp"
#include "preview/posed_model.hpp"
#include "preview/preview_asset.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

inline constexpr Size viewSize{960, 720};

// The bar that shows a clip's time is this far from the picture's sides and its bottom.
inline constexpr int timelineMargin = 12;
inline constexpr int timelineRise = 2 * lineHeight + 24;

// An asset, decoded. It is drawn on the processor, so any target's files show on any machine.
class Preview {
 public:
  // Fails if the file is damaged.
  explicit Preview(PreviewAsset asset);
  Preview(const Preview&) = delete;
  Preview& operator=(const Preview&) = delete;

  // Returns null for an asset that is drawn in three dimensions.
  const FlatPicture* flat() const { return flat_.get(); }
  int levelCount() const;
  int imageCount() const { return flat_ ? flat_->imageCount() : 1; }
  const PreviewAsset& asset() const { return asset_; }
  // Returns null unless the viewpoint names a clip that can be played.
  const ClipView* clipAt(const Viewpoint& viewpoint) const {
    return model_ ? model_->clipNamed(viewpoint.clip) : nullptr;
  }

  // On the backdrop, under a caption. `smoothness` is the side of each pixel's square of samples.
  Canvas picture(std::string_view title, Viewpoint viewpoint, Size size, int smoothness) const;
  Canvas thumbnail(int side) const;

 private:
  const Drawable& drawableAt(const Viewpoint& viewpoint) const;
  Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const;
  std::string caption(const Viewpoint& viewpoint) const;

  PreviewAsset asset_;
  std::unique_ptr<FlatPicture> flat_;
  std::optional<PosedModel> model_;
  // A model is posed again only when the clip, the time or the level changes.
  mutable Drawable drawable_;
  mutable std::optional<std::tuple<std::string, double, int>> posedAt_;
};

}  // namespace kiln::preview
