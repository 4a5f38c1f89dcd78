#include "pipeline/builders/texture/read/raster.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/system/memory.hpp"
#include "pipeline/builders/srgb.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t mostBytesInMemory = std::size_t{1} << 28;

bool spills(const RasterShape& shape) {
  return shape.rowSize() * shape.size.height > mostBytesInMemory;
}

std::shared_ptr<void> allocateTexels(const RasterShape& shape) {
  const std::size_t size = shape.rowSize() * shape.size.height;
  const std::shared_ptr<char[]> texels(new char[size]);
  adviseHugePages(texels.get(), size);
  return texels;
}

[[noreturn]] void failToSpill() {
  fail({}, "cannot keep a large image's texels in a temporary file",
       "make room in the system's folder for those");
}

Raster upright(const Raster& raster, Orientation orientation) {
  const auto [width, height] = raster.shape.size;
  RasterShape shape = raster.shape;
  if (orientation.transposes) shape.size = {height, width};
  const std::shared_ptr<void> texels = allocateTexels(shape);
  const std::size_t texelSize = shape.texelSize();
  std::vector<float> scratch;
  for (std::size_t y = 0; y < height; ++y) {
    const auto* row = static_cast<const char*>(
        raster.rowAt(orientation.mirrorsRows ? height - 1 - y : y, scratch));
    for (std::size_t x = 0; x < width; ++x) {
      std::memcpy(static_cast<char*>(texels.get()) +
                      texelSize * (orientation.transposes ? x * height + y : y * width + x),
                  row + texelSize * (orientation.mirrorsColumns ? width - 1 - x : x), texelSize);
    }
  }
  return {shape, texels};
}

template <std::size_t Count, typename Number>
void convertTexels(const Number* next, std::span<Texel> row, auto colorOf, auto alphaOf) {
  for (Texel& texel : row) {
    texel = {colorOf(next[0]), colorOf(next[Count > 2 ? 1 : 0]), colorOf(next[Count > 2 ? 2 : 0]),
             Count % 2 == 0 ? alphaOf(next[Count - 1]) : 1};
    next += Count;
  }
}

template <typename Number>
Picture pictureOfRaster(Raster raster, auto colorOf, auto alphaOf) {
  const Extent size = raster.shape.size;
  return {size,
          [raster = std::move(raster), colorOf, alphaOf](std::size_t y, std::span<Texel> row) {
            std::vector<float> scratch;
            const auto* numbers = static_cast<const Number*>(raster.rowAt(y, scratch));
            switch (raster.shape.channelCount) {
              case 1: return convertTexels<1>(numbers, row, colorOf, alphaOf);
              case 2: return convertTexels<2>(numbers, row, colorOf, alphaOf);
              case 3: return convertTexels<3>(numbers, row, colorOf, alphaOf);
              default: return convertTexels<4>(numbers, row, colorOf, alphaOf);
            }
          }};
}

template <typename Number>
Picture pictureOfWholeNumbers(Raster raster, bool isSrgb) {
  constexpr Number full = std::numeric_limits<Number>::max();
  const std::shared_ptr<float[]> light(new float[full + 1]);
  for (int number = 0; number <= full; ++number)
    light[number] =
        static_cast<float>(isSrgb ? linearFromSrgb(1.0 * number / full) : 1.0 * number / full);
  return pictureOfRaster<Number>(
      std::move(raster), [light](Number it) { return light[it]; },
      [](Number it) { return static_cast<float>(it) / full; });
}

Picture pictureOfRaster(Raster raster, bool isSrgb) {
  const auto ofFloat = [](float it) { return finiteOf(it); };
  const auto ofHalf = [=](std::uint16_t it) { return ofFloat(meshopt_dequantizeHalf(it)); };
  switch (raster.shape.type) {
    case NumberType::Byte: return pictureOfWholeNumbers<std::uint8_t>(std::move(raster), isSrgb);
    case NumberType::Short: return pictureOfWholeNumbers<std::uint16_t>(std::move(raster), isSrgb);
    case NumberType::Half: return pictureOfRaster<std::uint16_t>(std::move(raster), ofHalf, ofHalf);
    case NumberType::Float: break;
  }
  return pictureOfRaster<float>(std::move(raster), ofFloat, ofFloat);
}

}  // namespace

Raster::Raster(RasterShape rasterShape)
    : shape(rasterShape),
      texels_(spills(shape) ? nullptr : allocateTexels(shape)),
      spill_(spills(shape) ? std::make_shared<Spill>() : nullptr) {
  if (spill_ && !spill_->file) failToSpill();
}

Raster::Raster(RasterShape rasterShape, std::shared_ptr<void> texels)
    : shape(rasterShape), texels_(std::move(texels)) {
  if (!spills(shape)) return;
  Raster spilt(shape);
  for (std::size_t y = 0; y < shape.size.height; ++y)
    spilt.appendRow(static_cast<char*>(texels_.get()) + y * shape.rowSize());
  *this = std::move(spilt);
}

void Raster::appendRow(const void* row) {
  if (!spill_)
    std::memcpy(static_cast<char*>(texels_.get()) + rowCount_++ * shape.rowSize(), row,
                shape.rowSize());
  if (spill_ && std::fwrite(row, shape.rowSize(), 1, spill_->file.get()) != 1) failToSpill();
}

// No image has 2 GiB, so a long holds each offset.
const void* Raster::rowAt(std::size_t y, std::vector<float>& scratch) const {
  if (!spill_) return static_cast<char*>(texels_.get()) + y * shape.rowSize();
  scratch.resize(shape.rowSize() / sizeof(float) + 1);
  const std::lock_guard lock(spill_->mutex);
  if (std::fseek(spill_->file.get(), static_cast<long>(y * shape.rowSize()), SEEK_SET) != 0 ||
      std::fread(scratch.data(), shape.rowSize(), 1, spill_->file.get()) != 1)
    failToSpill();
  return scratch.data();
}

Image imageOf(Raster raster, bool isSrgb, Orientation orientation) {
  if (orientation != Orientation()) raster = upright(raster, orientation);
  const RasterShape shape = raster.shape;
  Image image{pictureOfRaster(std::move(raster), isSrgb), shape.type >= NumberType::Half};
  if (shape.channelCount % 2 == 0) describeAlpha(image);
  return image;
}

}  // namespace kiln::pipeline
