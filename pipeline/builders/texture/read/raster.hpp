// The texels of a decoded image, as its file has them. Those of a very large image wait in a
// temporary file, so that its size does not count against the memory.
#pragma once

#include <cstdio>
#include <memory>
#include <mutex>

#include "pipeline/builders/texture/read/exif.hpp"
#include "pipeline/builders/texture/read/image.hpp"

namespace kiln::pipeline {

enum class NumberType : std::uint8_t { Byte, Short, Half, Float };

struct RasterShape {
  Extent size;
  std::uint32_t channelCount;  // Grey; grey and alpha; red, green and blue; or those and alpha.
  NumberType type = NumberType::Byte;

  std::size_t texelSize() const {
    return std::size_t{channelCount} * (type == NumberType::Byte    ? 1
                                        : type == NumberType::Float ? 4
                                                                    : 2);
  }
  std::size_t rowSize() const { return texelSize() * size.width; }
};

class Raster {
 public:
  // The caller appends each row, from the top down.
  explicit Raster(RasterShape rasterShape);
  // Takes over all the texels.
  Raster(RasterShape rasterShape, std::shared_ptr<void> texels);

  void appendRow(const void* row);
  // Returns the row, which may be in `scratch`. Any thread may call it.
  const void* rowAt(std::size_t y, std::vector<float>& scratch) const;

  RasterShape shape;

 private:
  struct Spill {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), std::fclose};
    std::mutex mutex;
  };

  std::shared_ptr<void> texels_;
  std::shared_ptr<Spill> spill_;
  std::size_t rowCount_ = 0;
};

// Floats are taken as linear light. Those that are not numbers become 0.
Image imageOf(Raster raster, bool isSrgb, Orientation orientation = {});

}  // namespace kiln::pipeline
