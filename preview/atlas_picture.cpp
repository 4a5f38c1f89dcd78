#include <fmt/format.h>

#include "kiln/internal/atlas_format.hpp"
#include "pipeline/base/text/text.hpp"
#include "preview/flat_picture.hpp"
#include "preview/sheet.hpp"

namespace kiln::preview {
namespace {

class AtlasPicture final : public FlatPicture {
 public:
  explicit AtlasPicture(const PreviewAsset& asset)
      : atlas_(checked(viewAtlas(bytesOf(asset.bytes), asset.target))), pages_(viewPages(asset)) {}

  Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const override {
    std::vector<Tile> tiles;
    for (const TextureView& page : pages_) tiles.push_back({&page});
    for (std::size_t number = 0; viewpoint.wireframe && number < atlas_.spriteCount; ++number) {
      const PageRectangle place = atlas_.sprites.record<SpriteRecord>(number).place;
      if (place.width > 0) tiles[place.page].outlines.push_back(place);
    }
    if (viewpoint.image >= 0) tiles = {tiles[viewpoint.image]};
    return drawSheet(tiles, columnsFor(tiles.size()), viewpoint, size, smoothness);
  }

  std::string caption(const Viewpoint& viewpoint) const override {
    using pipeline::counted;
    return fmt::format("{}, {}, {}", counted(atlas_.spriteCount, "sprite", "sprites"),
                       viewpoint.image < 0 ? counted(pages_.size(), "page", "pages")
                                           : fmt::format("page {}", viewpoint.image),
                       describeLevel(pages_[std::max(viewpoint.image, 0)], "", viewpoint));
  }

  std::string_view help() const override {
    return "drag: move   wheel: zoom   W: outlines   M: mip   C: channel   I: page   R: reset";
  }
  int levelCount() const override { return static_cast<int>(pages_[0].levelCount); }
  int imageCount() const override { return static_cast<int>(pages_.size()); }

 private:
  AtlasView atlas_;
  std::vector<TextureView> pages_;
};

}  // namespace

std::unique_ptr<FlatPicture> atlasPictureOf(const PreviewAsset& asset) {
  return std::make_unique<AtlasPicture>(asset);
}

}  // namespace kiln::preview
