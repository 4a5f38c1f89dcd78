#pragma once

#include <memory>

#include "preview/canvas.hpp"
#include "preview/preview_asset.hpp"
#include "preview/viewpoint.hpp"

namespace kiln::preview {

// Under a caption, a picture gets this much of the zoom that the user has chosen.
inline constexpr double roomForCaption = 0.8;

// The picture of an asset that has no third dimension. It points into the asset.
class FlatPicture {
 public:
  virtual ~FlatPicture() = default;

  // It draws on a clear ground. `smoothness` is the side of each pixel's square of samples.
  virtual Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const = 0;
  virtual Canvas thumbnail(int side) const { return draw({}, {side, side}, 2); }
  virtual std::string caption(const Viewpoint& viewpoint) const = 0;
  // Returns the line that tells a window's user what the keys do.
  virtual std::string_view help() const = 0;
  // How many values Viewpoint::level and Viewpoint::image can pick among.
  virtual int levelCount() const { return 1; }
  virtual int imageCount() const { return 1; }
};

// Each fails if a file is damaged or a page is missing.
std::unique_ptr<FlatPicture> texturePictureOf(const PreviewAsset& asset);
std::unique_ptr<FlatPicture> atlasPictureOf(const PreviewAsset& asset);
std::unique_ptr<FlatPicture> fontPictureOf(const PreviewAsset& asset);
std::unique_ptr<FlatPicture> soundPictureOf(const PreviewAsset& asset);

}  // namespace kiln::preview
