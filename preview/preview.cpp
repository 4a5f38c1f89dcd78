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

template <typename View>
const View& checked(const Result<View>& view) {
  if (!view) pipeline::fail({}, "cannot show the file: " + describe(view.error()));
  return *view;
}

}  // namespace

Preview::Preview(PreviewAsset asset) : asset_(std::move(asset)) {
  const Bytes bytes = std::as_bytes(std::span(asset_.bytes));
  const Target target = asset_.target;
  if (asset_.shape == PreviewAsset::Shape::Texture) {
    texture_ = checked(viewTexture(bytes));
  } else if (asset_.shape == PreviewAsset::Shape::Material) {
    drawable_ = sphere();
  } else if (asset_.classicAttributes.empty()) {
    drawable_ = drawableOf(checked(loadMesh(File::borrow(bytes), target)), target);
  } else {
    drawable_ = drawableOf(checked(viewClassicMesh(bytes, asset_.classicAttributes)), target);
  }
}

int Preview::levelCount() const {
  return static_cast<int>(texture_ ? texture_->levelCount : drawable_.levels.size());
}

Canvas Preview::picture(std::string_view title, Viewpoint viewpoint, Size size,
                        int smoothness) const {
  viewpoint.level = std::clamp(viewpoint.level, 0, levelCount() - 1);
  viewpoint.zoom *= texture_ ? 0.8 : 0.9;  // Leaves room for the text.
  Canvas canvas = draw(viewpoint, size, smoothness);
  for (Color& pixel : canvas.pixels) pixel = over(pixel, backdropColor);
  drawText(canvas, 12, 10, title, {255, 255, 255, 255});
  drawText(canvas, 12, 10 + lineHeight, caption(viewpoint), {185, 192, 205, 255});
  return canvas;
}

Canvas Preview::thumbnail(int side) const {
  constexpr int smoothness = 2;
  Viewpoint viewpoint;
  while (texture_ && viewpoint.level + 1 < levelCount() &&
         std::max(texture_->width, texture_->height) >> viewpoint.level > 1U * side * smoothness)
    ++viewpoint.level;
  return draw(viewpoint, {side, side}, smoothness);
}

Canvas Preview::draw(const Viewpoint& viewpoint, Size size, int smoothness) const {
  const Size samples{size.width * smoothness, size.height * smoothness};
  return shrunk(texture_ ? drawTexture(*texture_, viewpoint, samples)
                         : drawDrawable(drawable_, asset_.looks, viewpoint, samples, smoothness),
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
    return fmt::format("{} x {}, {}{}, mip {}, {}", mip.width, mip.height, format.name,
                       format.isSrgb ? " sRGB" : "", level,
                       channels[static_cast<int>(viewpoint.channel)]);
  }
  return fmt::format("{}, {}, {:.3g} x {:.3g} x {:.3g}{}{}",
                     counted(drawable_.levels[viewpoint.level].size(), "triangle", "triangles"),
                     counted(drawable_.positions.size(), "vertex", "vertices"), drawable_.size.x,
                     drawable_.size.y, drawable_.size.z, levelCount() > 1 ? ", level " + level : "",
                     drawable_.normals.empty() ? ", no normals" : "");
}

}  // namespace kiln::preview
