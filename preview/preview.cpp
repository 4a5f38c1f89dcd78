#include "preview/preview.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kiln/compressed_mesh.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/text.hpp"
#include "preview/drawable_picture.hpp"

namespace kiln::preview {
namespace {

// The bar has a tick for each event.
void drawTimeline(const ClipView& clip, const Viewpoint& viewpoint, Canvas& canvas) {
  const int width = canvas.size.width - 2 * timelineMargin;
  const auto placeOf = [&](double time) {
    return timelineMargin +
           static_cast<int>(clip.duration > 0 ? std::clamp(time / clip.duration, 0.0, 1.0) * width
                                              : 0);
  };
  const int middle = canvas.size.height - timelineRise;
  const auto bar = [&](int left, int right, int reach, Color color) {
    fill(canvas, left, middle - reach, right, middle + reach, color);
  };
  bar(timelineMargin, timelineMargin + width, 2, {85, 91, 104, 255});
  for (std::size_t number = 0; number < clip.eventCount; ++number)
    bar(placeOf(clip.event(number).time) - 1, placeOf(clip.event(number).time) + 1, 6, wireColor);
  bar(placeOf(viewpoint.time) - 3, placeOf(viewpoint.time) + 3, 9, {255, 255, 255, 255});
  drawText(canvas, timelineMargin, canvas.size.height - timelineRise - lineHeight - 12,
           fmt::format("{}, {:.2f} of {:.2f} s", clip.name, viewpoint.time, clip.duration),
           {255, 255, 255, 255});
}

std::unique_ptr<FlatPicture> flatPictureOf(const PreviewAsset& asset) {
  switch (asset.shape) {
    case PreviewAsset::Shape::Texture: return texturePictureOf(asset);
    case PreviewAsset::Shape::Atlas: return atlasPictureOf(asset);
    case PreviewAsset::Shape::Font: return fontPictureOf(asset);
    case PreviewAsset::Shape::Sound: return soundPictureOf(asset);
    default: return nullptr;
  }
}

}  // namespace

Preview::Preview(PreviewAsset asset) : asset_(std::move(asset)), flat_(flatPictureOf(asset_)) {
  if (flat_) return;
  const Bytes bytes = bytesOf(asset_.bytes);
  const Target target = asset_.target;
  if (asset_.shape == PreviewAsset::Shape::Material) {
    drawable_ = sphere();
  } else if (asset_.shape == PreviewAsset::Shape::Model) {
    model_.emplace(asset_);
    drawableAt({});  // So that a model which cannot be drawn fails here.
  } else if (asset_.classicAttributes.empty()) {
    drawable_ = drawableOf(checked(loadMesh(File::borrow(bytes), target)), target);
  } else {
    drawable_ = drawableOf(checked(viewClassicMesh(bytes, asset_.classicAttributes)), target);
  }
}

int Preview::levelCount() const {
  if (model_) return model_->levelCount();
  return flat_ ? flat_->levelCount() : static_cast<int>(drawable_.levels.size());
}

Canvas Preview::picture(std::string_view title, Viewpoint viewpoint, Size size,
                        int smoothness) const {
  viewpoint.level = std::clamp(viewpoint.level, 0, levelCount() - 1);
  viewpoint.image = std::clamp(viewpoint.image, -1, imageCount() - 1);
  viewpoint.zoom *= flat_ ? roomForCaption : 0.9;  // Leaves room for the text.
  Canvas canvas = draw(viewpoint, size, smoothness);
  for (Color& pixel : canvas.pixels) pixel = over(pixel, backdropColor);
  drawText(canvas, 12, 10, title, {255, 255, 255, 255});
  drawText(canvas, 12, 10 + lineHeight, caption(viewpoint), {185, 192, 205, 255});
  if (const ClipView* clip = clipAt(viewpoint)) drawTimeline(*clip, viewpoint, canvas);
  return canvas;
}

Canvas Preview::thumbnail(int side) const {
  if (flat_) return flat_->thumbnail(side);
  Viewpoint viewpoint{.clip = asset_.firstClip};
  if (const ClipView* clip = clipAt(viewpoint)) viewpoint.time = clip->duration / 2;
  return draw(viewpoint, {side, side}, 2);
}

const Drawable& Preview::drawableAt(const Viewpoint& viewpoint) const {
  const std::tuple wanted(viewpoint.clip, viewpoint.time, viewpoint.level);
  if (model_ && std::exchange(posedAt_, wanted) != wanted)
    drawable_ = model_->drawableAt(viewpoint.clip, viewpoint.time, viewpoint.level);
  return drawable_;
}

Canvas Preview::draw(const Viewpoint& viewpoint, Size size, int smoothness) const {
  if (flat_) return flat_->draw(viewpoint, size, smoothness);
  const Size samples{size.width * smoothness, size.height * smoothness};
  return shrunk(drawDrawable(drawableAt(viewpoint), asset_.looks, viewpoint, samples, smoothness),
                smoothness);
}

std::string Preview::caption(const Viewpoint& viewpoint) const {
  using pipeline::counted;
  if (flat_) return flat_->caption(viewpoint);
  if (asset_.shape == PreviewAsset::Shape::Material)
    return "its colours and normal map, on a sphere";
  const std::string level = fmt::format("{} of 0 to {}", viewpoint.level, levelCount() - 1);

  const std::string parts =
      model_ ? fmt::format("{}, {}", counted(model_->view().nodeCount, "node", "nodes"),
                           counted(asset_.clips.size(), "clip", "clips"))
             : counted(drawable_.positions.size(), "vertex", "vertices");
  return fmt::format(
      "{}, {}, {:.3g} x {:.3g} x {:.3g}{}{}",
      counted(drawable_.levels[model_ ? 0 : viewpoint.level].size(), "triangle", "triangles"),
      parts, drawable_.size.x, drawable_.size.y, drawable_.size.z,
      levelCount() > 1 ? ", level " + level : "", drawable_.normals.empty() ? ", no normals" : "");
}

}  // namespace kiln::preview
