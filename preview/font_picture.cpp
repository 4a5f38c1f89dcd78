#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "kiln/text.hpp"
#include "pipeline/base/text/text.hpp"
#include "preview/flat_picture.hpp"
#include "preview/sheet.hpp"
#include "preview/texels.hpp"

namespace kiln::preview {
namespace {

// Returns a page's red as a linear filter gives it. The place is in texels.
double filteredRed(const TextureView& page, double x, double y) {
  const TextureLevel level = page.level(0);
  const double left = std::floor(x - 0.5);
  const double top = std::floor(y - 0.5);
  const auto red = [&](double column, double row) {
    return texelAt(page.format, level,
                   static_cast<std::uint32_t>(std::clamp(column, 0.0, page.width - 1.0)),
                   static_cast<std::uint32_t>(std::clamp(row, 0.0, page.height - 1.0)))[0] /
           255.0;
  };
  const auto across = [&](double row) {
    return std::lerp(red(left, row), red(left + 1, row), x - 0.5 - left);
  };
  return std::lerp(across(top), across(top + 1), y - 0.5 - top);
}

class FontPicture final : public FlatPicture {
 public:
  explicit FontPicture(const PreviewAsset& asset)
      : font_(checked(viewFont(bytesOf(asset.bytes), asset.target))), pages_(viewPages(asset)) {}

  // It sets the text at each size in turn, with the runtime's own layout.
  Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const override {
    if (viewpoint.image >= 0)
      return drawSheet(std::array{Tile{&pages_[viewpoint.image]}}, 1, viewpoint, size, smoothness);
    constexpr int margin = 12;
    const double zoom = viewpoint.zoom / roomForCaption;
    const std::string text = viewpoint.text.empty() ? specimen() : viewpoint.text;
    Canvas canvas(size);
    const double left = margin + std::round(size.height * viewpoint.panX);
    double top = 3 * lineHeight + std::round(size.height * viewpoint.panY);
    for (const float em : shownSizes())
      top +=
          std::round(zoom * (margin + write(text, {em, static_cast<float>(size.width - 2 * margin)},
                                            {left, top, zoom}, canvas)));
    return canvas;
  }

  Canvas thumbnail(int side) const override {
    Canvas canvas({side, side});
    const auto length = static_cast<float>(side);
    const std::string text = font_.findGlyph('A') && font_.findGlyph('g')
                                 ? "Ag"
                                 : pipeline::utf8Of(font_.character(font_.glyphCount / 2));
    write(text, {0.7F * length, 0, Alignment::Center}, {0.5 * side, 0, 1}, canvas);
    // The report's page is light.
    for (Color& pixel : canvas.pixels) pixel = over(pixel, backdropColor);
    return canvas;
  }

  std::string caption(const Viewpoint& viewpoint) const override {
    using pipeline::counted;
    if (viewpoint.image >= 0)
      return fmt::format("page {}, {}", viewpoint.image,
                         describeLevel(pages_[viewpoint.image], "", viewpoint));
    std::vector<std::string> sizes;
    for (const float em : shownSizes()) sizes.push_back(fmt::format("{}", em));
    if (const std::uint32_t count = layOutText(font_, viewpoint.text, {}, {}).missingCount)
      return fmt::format("{} of the text not cooked: set ranges or text",
                         counted(count, "character", "characters"));
    return fmt::format("{}, {}, {} at {} pixels", counted(font_.glyphCount, "glyph", "glyphs"),
                       counted(pages_.size(), "page", "pages"),
                       font_.spread > 0 ? "a distance field" : "bitmaps",
                       pipeline::join(sizes, ", "));
  }

  std::string_view help() const override {
    return "drag: move   wheel: zoom   I: page or text   R: reset";
  }
  int imageCount() const override { return static_cast<int>(pages_.size()); }

 private:
  // Takes a point of a layout to the canvas.
  struct Origin {
    double x, y, zoom;
  };

  std::vector<float> shownSizes() const {
    if (font_.spread > 0) return {12, 24, 64};
    std::vector<float> sizes;
    for (std::size_t number = 0; number < font_.sizeCount; ++number)
      sizes.push_back(font_.size(number));
    return sizes;
  }

  // It has pairs that most fonts kern, and an even choice of the font's other characters.
  std::string specimen() const {
    constexpr std::string_view latin = "AVATAR, To Wave. Quick brown foxes jump 0123456789 ";
    const bool hasLatin =
        std::ranges::all_of(latin, [&](char it) { return font_.findGlyph(it).has_value(); });
    std::string text(hasLatin ? latin : "");
    const std::uint32_t first = hasLatin ? font_.findGlyph('~').value_or(font_.glyphCount) + 1 : 0;
    for (std::uint32_t number = first; number < font_.glyphCount;
         number += 1 + (font_.glyphCount - first) / 32)
      text += pipeline::utf8Of(font_.character(number));
    return text;
  }

  // Returns the text's height.
  float write(std::string_view text, const TextStyle& style, Origin origin, Canvas& canvas) const {
    std::vector<GlyphQuad> quads(text.size());
    const TextLayout layout = layOutText(font_, text, style, quads);
    for (const GlyphQuad& quad : std::span(quads).first(layout.quadCount))
      drawGlyph(quad, origin, canvas);
    return layout.height;
  }

  // This is what the manual's shader does.
  void drawGlyph(const GlyphQuad& quad, Origin origin, Canvas& canvas) const {
    const TextureView& page = pages_[quad.page];
    const double left = origin.x + origin.zoom * quad.left;
    const double top = origin.y + origin.zoom * quad.top;
    const double texelsInPixel =
        double{quad.u1 - quad.u0} * page.width / (origin.zoom * (quad.right - quad.left));
    const auto pixelOf = [](double place, int side) {
      return static_cast<int>(std::clamp<double>(std::round(place), 0, side));
    };
    const auto [width, height] = canvas.size;
    for (int y = pixelOf(top, height); y < pixelOf(origin.y + origin.zoom * quad.bottom, height);
         ++y) {
      for (int x = pixelOf(left, width); x < pixelOf(origin.x + origin.zoom * quad.right, width);
           ++x) {
        const double red =
            filteredRed(page, double{quad.u0} * page.width + (x + 0.5 - left) * texelsInPixel,
                        double{quad.v0} * page.height + (y + 0.5 - top) * texelsInPixel);
        const double steepness = std::max(2 * font_.spread / texelsInPixel, 1.0);
        const double cover =
            font_.spread == 0 ? red : std::clamp((red - 0.5) * steepness + 0.5, 0.0, 1.0);
        Color& pixel = canvas.at(x, y);
        pixel = {255, 255, 255,
                 static_cast<std::uint8_t>(std::lround(std::lerp(pixel[3], 255, cover)))};
      }
    }
  }

  FontView font_;
  std::vector<TextureView> pages_;
};

}  // namespace

std::unique_ptr<FlatPicture> fontPictureOf(const PreviewAsset& asset) {
  return std::make_unique<FontPicture>(asset);
}

}  // namespace kiln::preview
