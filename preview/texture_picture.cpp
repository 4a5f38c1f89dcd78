#include <fmt/format.h>

#include "preview/flat_picture.hpp"
#include "preview/sheet.hpp"

namespace kiln::preview {
namespace {

class TexturePicture final : public FlatPicture {
 public:
  explicit TexturePicture(const TextureView& texture) : texture_(texture) {}

  // A cube's faces are in a cross, and layers in a grid.
  Canvas draw(const Viewpoint& viewpoint, Size size, int smoothness) const override {
    std::vector<Tile> tiles;
    if (viewpoint.image >= 0)
      return drawSheet(std::array{Tile{&texture_, viewpoint.image}}, 1, viewpoint, size,
                       smoothness);
    if (imageCount() == 6 && texture_.faceCount == 6) {
      for (const int face : {-1, 2, -1, -1, 1, 4, 0, 5, -1, 3, -1, -1})
        tiles.push_back({face < 0 ? nullptr : &texture_, face});
      return drawSheet(tiles, 4, viewpoint, size, smoothness);
    }
    for (int image = 0; image < imageCount(); ++image) tiles.push_back({&texture_, image});
    return drawSheet(tiles, texture_.faceCount == 6 ? 6 : columnsFor(tiles.size()), viewpoint, size,
                     smoothness);
  }

  Canvas thumbnail(int side) const override {
    Viewpoint viewpoint;
    while (viewpoint.level + 1 < levelCount() &&
           std::max(texture_.width, texture_.height) >> viewpoint.level > 2U * side)
      ++viewpoint.level;
    return draw(viewpoint, {side, side}, 2);
  }

  std::string caption(const Viewpoint& viewpoint) const override {
    return describeLevel(texture_, describeImages(viewpoint.image), viewpoint);
  }
  std::string_view help() const override {
    return "drag: move   wheel: zoom   M: mip   C: channel   I: face or layer   R: reset";
  }
  int levelCount() const override { return static_cast<int>(texture_.levelCount); }
  int imageCount() const override { return static_cast<int>(texture_.imageCount()); }

 private:
  // Returns such words as ", face +x", or none for a texture of one image.
  std::string describeImages(int shown) const {
    static constexpr const char* faces[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    const bool isCube = texture_.faceCount == 6;
    const bool isArray = texture_.layerCount > 1;
    if (shown < 0)
      return (isCube ? ", cube" : "") +
             (isArray ? fmt::format(", {} layers", texture_.layerCount) : "");
    return (isArray ? fmt::format(", layer {}", shown / texture_.faceCount) : "") +
           (isCube ? fmt::format(", face {}", faces[shown % 6]) : "");
  }

  TextureView texture_;
};

}  // namespace

std::unique_ptr<FlatPicture> texturePictureOf(const PreviewAsset& asset) {
  return std::make_unique<TexturePicture>(checked(viewTexture(bytesOf(asset.bytes))));
}

}  // namespace kiln::preview
