#include "pipeline/builders/atlas/cutting.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

// A part of an image, from its first column and row to just past its last.
struct Area {
  std::uint32_t left, top, right, bottom;

  Extent size() const { return {right - left, bottom - top}; }
};

Bitmap cropped(const Bitmap& image, Area area) {
  Bitmap part{area.size(), 4};
  for (std::size_t y = area.top; y < area.bottom; ++y)
    part.texels.append(image.texels, 4 * (y * image.size.width + area.left),
                       std::size_t{4} * part.size.width);
  return part;
}

// One clear texel stays on each side that had any, so that a linear filter fades the edge out as it
// would in the whole image.
Area visibleAreaOf(const Bitmap& image, Area whole) {
  Area ink{whole.right, whole.bottom, whole.left, whole.top};
  for (std::uint32_t y = whole.top; y < whole.bottom; ++y) {
    for (std::uint32_t x = whole.left; x < whole.right; ++x) {
      if (image.texels[4 * (std::size_t{y} * image.size.width + x) + 3] != 0)
        ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1), y + 1};
    }
  }
  if (ink.left >= ink.right) return {whole.left, whole.top, whole.left, whole.top};
  return {std::max(ink.left, whole.left + 1) - 1, std::max(ink.top, whole.top + 1) - 1,
          std::min(ink.right + 1, whole.right), std::min(ink.bottom + 1, whole.bottom)};
}

std::array<float, 2> pivotOf(const ListedImage& listed, Extent size) {
  if (!listed.pivot) return numbersOr<2>(listed.pivotPixels, {});
  const auto [x, y] = numbersOr<2>(listed.pivot, {});
  if (std::min(x, y) < -1 || std::max(x, y) > 2)
    listed.pivot.reject("is far outside the image, whose bottom right is { 1, 1 }",
                        "for a place in pixels, write pivot_pixels");
  return {x * static_cast<float>(size.width), y * static_cast<float>(size.height)};
}

// Tools list the four sides in several orders, so each needs its name.
std::array<std::uint16_t, 4> borderOf(const ListedImage& listed, Extent size) {
  const Value border = listed.border;
  if (!border) return {};
  if (border.itemCount() > 0)
    border.reject("must name its sides",
                  "write one number, or { left = 4, top = 4, right = 4, bottom = 4 }");
  const auto sides = border.isTable() ? knownFields(border, {"left", "top", "right", "bottom"})
                                      : std::array{border, border, border, border};
  if (wholeNumber(sides[0]) + wholeNumber(sides[2]) > size.width ||
      wholeNumber(sides[1]) + wholeNumber(sides[3]) > size.height)
    border.reject(fmt::format("is too thick for '{}', which is {} x {}", listed.path, size.width,
                              size.height));
  std::array<std::uint16_t, 4> widths;
  std::ranges::transform(sides, widths.begin(),
                         [](Value it) { return static_cast<std::uint16_t>(wholeNumber(it)); });
  return widths;
}

CutSprite spriteOf(std::string name, const Bitmap& image, Area whole, const ListedImage& listed) {
  const std::array border = borderOf(listed, whole.size());
  const bool trims = std::ranges::max(border) == 0 && (!listed.trim || listed.trim.boolean());
  const Area kept = trims ? visibleAreaOf(image, whole) : whole;
  const PageRectangle inWhole =
      pageRectangleOf({0, kept.left - whole.left, kept.top - whole.top}, whole.size());
  return {std::move(name),
          {0,
           pivotOf(listed, whole.size()),
           {},
           inWhole.x,
           inWhole.y,
           inWhole.width,
           inWhole.height,
           border},
          cropped(image, kept)};
}

// How a sheet is cut along one axis.
struct GridAxis {
  std::uint32_t first;
  std::uint32_t size;
  std::uint32_t step;
  std::uint32_t count;
};

// The margin may be on both sides or on the first alone, and the last cell may have spacing after
// it.
GridAxis gridAxisOf(std::int64_t length, Value size, Value count, Value margin, Value spacing,
                    const ListedImage& listed) {
  const auto numberOf = [](Value it) { return static_cast<std::int64_t>(wholeNumber(it)); };
  const std::int64_t room = length - 2 * numberOf(margin) + numberOf(spacing);
  const std::int64_t step =
      size ? numberOf(size) + numberOf(spacing) : room / std::max<std::int64_t>(numberOf(count), 1);
  const std::int64_t most = step > numberOf(spacing) ? (room + numberOf(margin)) / step : 0;
  const std::int64_t cells = count ? numberOf(count) : most;
  const bool isAllUsed = cells * step >= room - numberOf(spacing);
  if (cells < 1 || cells > most || (!isAllUsed && !(size && count)))
    (size ? size : count)
        .reject(
            fmt::format("does not divide the {} pixels of '{}' evenly", length, listed.path),
            "give the grid its margin and spacing, or both the size and the number of its cells");
  const auto narrow = [](std::int64_t it) { return static_cast<std::uint32_t>(it); };
  return {narrow(numberOf(margin)), narrow(step - numberOf(spacing)), narrow(step), narrow(cells)};
}

// Cells are numbered by rows, from 0. A named row is numbered by itself.
std::vector<CutSprite> cutGrid(const Bitmap& image, const ListedImage& listed) {
  if (!listed.grid.isTable() || listed.grid.itemCount() > 0)
    listed.grid.reject("must say what its numbers are",
                       "write { width = 16, height = 16 }, or { columns = 8, rows = 2 }");
  const auto [width, height, columns, rows, margin, spacing, namesOfRows] = knownFields(
      listed.grid, {"width", "height", "columns", "rows", "margin", "spacing", "row_names"});
  if (!(width || columns) || !(height || rows))
    listed.grid.reject(width || columns ? "needs height or rows too" : "needs width or columns",
                       "write { width = 16, height = 16 }, or { columns = 8, rows = 2 }");
  const GridAxis across = gridAxisOf(image.size.width, width, columns, margin, spacing, listed);
  const GridAxis down = gridAxisOf(image.size.height, height, rows, margin, spacing, listed);
  if (std::size_t{across.count} * down.count > maxSprites)
    listed.grid.reject(fmt::format("has more than the limit of {} cells", maxSprites));
  const std::vector<Value> rowNames = itemsOf(namesOfRows);
  if (namesOfRows && rowNames.size() != down.count)
    namesOfRows.reject(
        fmt::format("needs one name for each row, and '{}' has {}", listed.path, down.count));

  std::vector<CutSprite> sprites;
  for (std::uint32_t row = 0; row < down.count; ++row) {
    for (std::uint32_t column = 0; column < across.count; ++column) {
      const std::uint32_t left = across.first + column * across.step;
      const std::uint32_t top = down.first + row * down.step;
      sprites.push_back(spriteOf(
          namesOfRows ? fmt::format("{}/{}_{}", listed.name, composed(rowNames[row].text()), column)
                      : fmt::format("{}_{}", listed.name, sprites.size()),
          image, {left, top, left + across.size, top + down.size}, listed));
    }
    // The empty cells after the last frame are no frames.
    while ((namesOfRows || row + 1 == down.count) && !sprites.empty() &&
           sprites.back().bitmap.texels.find_first_not_of('\0') == std::string::npos)
      sprites.pop_back();
  }
  return sprites;
}

// A GIF is a header, a palette, and then extensions and pictures, each of which ends in a chain of
// short pieces.
std::size_t picturesInGif(std::string_view file) {
  const auto byteAt = [&](std::size_t at) -> std::size_t {
    return at < file.size() ? static_cast<unsigned char>(file[at]) : 0;
  };
  const auto paletteSize = [&](std::size_t flags) {
    return (byteAt(flags) & 0x80) != 0 ? std::size_t{6} << byteAt(flags) % 8 : 0;
  };
  std::size_t count = 0;
  for (std::size_t at = 13 + paletteSize(10); byteAt(at) == '!' || byteAt(at) == ','; ++at) {
    count += byteAt(at) == ',' ? 1 : 0;
    at += byteAt(at) == ',' ? 11 + paletteSize(at + 9) : 2;
    while (byteAt(at) != 0) at += 1 + byteAt(at);
  }
  return count;
}

// An animated PNG has the chunk acTL before its first picture.
bool isAnimated(std::string_view file) {
  if (file.starts_with("GIF8")) return picturesInGif(file) > 1;
  return file.starts_with("\x89PNG") &&
         file.substr(0, file.find("IDAT")).find({"\0\0\0\10acTL", 8}) != std::string_view::npos;
}

}  // namespace

Bitmap decodeSpriteImage(SourceFile file) {
  const Location where = file.start();
  if (isAnimated(file.contents))
    fail(where, "the image is animated, and an atlas would keep only its first frame",
         "export the frames as numbered files, or as a sheet for a grid");
  Image image = readImage(std::move(file), {false, true, [](std::uint64_t /*bytes*/) {}});
  if (image.isHdr)
    fail(where, "the image has floating-point colours, and an atlas has eight bits for each",
         "save it as PNG, or list it under textures");
  if (image.isPremultiplied) image = withStraightAlpha(std::move(image));
  Bitmap bitmap = blankBitmap(image.picture.size, 4);
  char* next = bitmap.texels.data();
  forEachTexel(image.picture, [&](const Texel& texel) {
    // lround would be most of the time that decoding takes.
    const auto byteOf = [](float it) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings)
      return static_cast<char>(static_cast<int>(255 * std::min(it, 1.0F) + 0.5F));
    };
    if (byteOf(texel[3]) != 0) std::ranges::transform(texel, next, byteOf);
    next += 4;
  });
  return bitmap;
}

std::vector<CutSprite> cutSprites(const Bitmap& image, const ListedImage& listed) {
  if (listed.grid) return cutGrid(image, listed);
  std::vector<CutSprite> one;
  one.push_back(spriteOf(listed.name, image, {0, 0, image.size.width, image.size.height}, listed));
  return one;
}

}  // namespace kiln::pipeline
