#include "preview/exhibit.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "kiln/compressed_mesh.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/text.hpp"
#include "preview/figure_picture.hpp"
#include "preview/texture_picture.hpp"

namespace kiln::preview {
namespace {

template <typename View>
const View& checked(const Result<View>& view) {
  if (!view) pipeline::fail({}, "cannot show the file: " + describe(view.error()));
  return *view;
}

}  // namespace

Exhibit::Exhibit(Subject subject) : subject_(std::move(subject)) {
  const Bytes bytes = std::as_bytes(std::span(subject_.bytes));
  const Target target = subject_.target;
  if (subject_.shape == Subject::Shape::Texture) {
    texture_ = checked(viewTexture(bytes));
  } else if (subject_.shape == Subject::Shape::Material) {
    figure_ = sphere();
  } else if (subject_.classicAttributes.empty()) {
    figure_ = figureOf(checked(loadMesh(File::borrow(bytes), target)), target);
  } else {
    figure_ = figureOf(checked(viewClassicMesh(bytes, subject_.classicAttributes)), target);
  }
}

int Exhibit::levelCount() const {
  return static_cast<int>(texture_ ? texture_->levelCount : figure_.levels.size());
}

Canvas Exhibit::picture(std::string_view title, Viewpoint viewpoint, Size size,
                        int smoothness) const {
  viewpoint.level = std::clamp(viewpoint.level, 0, levelCount() - 1);
  viewpoint.zoom *= texture_ ? 0.8 : 0.9;  // Leaves room for the text.
  Canvas canvas = draw(viewpoint, size, smoothness);
  for (Color& pixel : canvas.pixels) pixel = over(pixel, backdropColor);
  drawText(canvas, 12, 10, title, {255, 255, 255, 255});
  drawText(canvas, 12, 10 + lineHeight, caption(viewpoint), {185, 192, 205, 255});
  return canvas;
}

Canvas Exhibit::thumbnail(int side) const {
  constexpr int smoothness = 2;
  Viewpoint viewpoint;
  while (texture_ && viewpoint.level + 1 < levelCount() &&
         std::max(texture_->width, texture_->height) >> viewpoint.level > 1U * side * smoothness)
    ++viewpoint.level;
  return draw(viewpoint, {side, side}, smoothness);
}

Canvas Exhibit::draw(const Viewpoint& viewpoint, Size size, int smoothness) const {
  const Size samples{size.width * smoothness, size.height * smoothness};
  return shrunk(texture_ ? drawTexture(*texture_, viewpoint, samples)
                         : drawFigure(figure_, subject_.looks, viewpoint, samples, smoothness),
                smoothness);
}

std::string Exhibit::caption(const Viewpoint& viewpoint) const {
  using pipeline::counted;
  if (subject_.shape == Subject::Shape::Material)
    return "its base colour and normal map, on a sphere";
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
                     counted(figure_.levels[viewpoint.level].size(), "triangle", "triangles"),
                     counted(figure_.positions.size(), "vertex", "vertices"), figure_.size.x,
                     figure_.size.y, figure_.size.z, levelCount() > 1 ? ", level " + level : "",
                     figure_.normals.empty() ? ", no normals" : "");
}

}  // namespace kiln::preview
