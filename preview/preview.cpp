#include "preview/preview.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "kiln/compressed_mesh.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/text.hpp"
#include "preview/drawable_picture.hpp"
#include "preview/texture_picture.hpp"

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
  const auto fill = [&](int left, int right, int reach, Color color) {
    for (int y = canvas.size.height - timelineRise - reach;
         y < canvas.size.height - timelineRise + reach; ++y) {
      for (int x = left; x < right; ++x) {
        if (canvas.has(x, y)) canvas.at(x, y) = color;
      }
    }
  };
  fill(timelineMargin, timelineMargin + width, 2, {85, 91, 104, 255});
  for (std::size_t number = 0; number < clip.eventCount; ++number)
    fill(placeOf(clip.event(number).time) - 1, placeOf(clip.event(number).time) + 1, 6, wireColor);
  fill(placeOf(viewpoint.time) - 3, placeOf(viewpoint.time) + 3, 9, {255, 255, 255, 255});
  drawText(canvas, timelineMargin, canvas.size.height - timelineRise - lineHeight - 12,
           fmt::format("{}, {:.2f} of {:.2f} s", clip.name, viewpoint.time, clip.duration),
           {255, 255, 255, 255});
}

}  // namespace

Preview::Preview(PreviewAsset asset) : asset_(std::move(asset)) {
  const Bytes bytes = bytesOf(asset_.bytes);
  const Target target = asset_.target;
  if (asset_.shape == PreviewAsset::Shape::Texture) {
    texture_ = checked(viewTexture(bytes));
  } else if (asset_.shape == PreviewAsset::Shape::Material) {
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
  return static_cast<int>(texture_ ? texture_->levelCount : drawable_.levels.size());
}

Canvas Preview::picture(std::string_view title, Viewpoint viewpoint, Size size,
                        int smoothness) const {
  viewpoint.level = std::clamp(viewpoint.level, 0, levelCount() - 1);
  viewpoint.image = std::clamp(viewpoint.image, -1, imageCount() - 1);
  viewpoint.zoom *= texture_ ? 0.8 : 0.9;  // Leaves room for the text.
  Canvas canvas = draw(viewpoint, size, smoothness);
  for (Color& pixel : canvas.pixels) pixel = over(pixel, backdropColor);
  drawText(canvas, 12, 10, title, {255, 255, 255, 255});
  drawText(canvas, 12, 10 + lineHeight, caption(viewpoint), {185, 192, 205, 255});
  if (const ClipView* clip = clipAt(viewpoint)) drawTimeline(*clip, viewpoint, canvas);
  return canvas;
}

Canvas Preview::thumbnail(int side) const {
  constexpr int smoothness = 2;
  Viewpoint viewpoint{.clip = asset_.firstClip};
  if (const ClipView* clip = clipAt(viewpoint)) viewpoint.time = clip->duration / 2;
  while (texture_ && viewpoint.level + 1 < levelCount() &&
         std::max(texture_->width, texture_->height) >> viewpoint.level > 1U * side * smoothness)
    ++viewpoint.level;
  return draw(viewpoint, {side, side}, smoothness);
}

const Drawable& Preview::drawableAt(const Viewpoint& viewpoint) const {
  const std::tuple wanted(viewpoint.clip, viewpoint.time, viewpoint.level);
  if (model_ && std::exchange(posedAt_, wanted) != wanted)
    drawable_ = model_->drawableAt(viewpoint.clip, viewpoint.time, viewpoint.level);
  return drawable_;
}

Canvas Preview::draw(const Viewpoint& viewpoint, Size size, int smoothness) const {
  const Size samples{size.width * smoothness, size.height * smoothness};
  return shrunk(
      texture_ ? drawTexture(*texture_, viewpoint, samples)
               : drawDrawable(drawableAt(viewpoint), asset_.looks, viewpoint, samples, smoothness),
      smoothness);
}

std::string Preview::caption(const Viewpoint& viewpoint) const {
  using pipeline::counted;
  if (asset_.shape == PreviewAsset::Shape::Material)
    return "its colours and normal map, on a sphere";
  const std::string level = fmt::format("{} of 0 to {}", viewpoint.level, levelCount() - 1);
  if (texture_) {
    static constexpr const char* channels[] = {"all channels", "red", "green", "blue", "alpha"};
    const TextureLevel mip = texture_->level(viewpoint.level);
    const TextureFormatInfo format = infoOf(texture_->format);
    return fmt::format("{} x {}, {}{}{}, mip {}, {}", mip.width, mip.height, format.name,
                       format.isSrgb ? " sRGB" : "", describeImages(*texture_, viewpoint.image),
                       level, channels[static_cast<int>(viewpoint.channel)]);
  }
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
