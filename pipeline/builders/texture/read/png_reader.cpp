// libpng gives a row at a time, so a large image is never whole in memory.

#include <png.h>

#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

// An error leaves libpng by an exception, as it otherwise would by longjmp.
class PngDecoder {
 public:
  explicit PngDecoder(const SourceFile& file) : file_(file), rest_(file.contents) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep into, std::size_t size) {
      PngDecoder& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
      if (self.rest_.copy(reinterpret_cast<char*>(into), size) < size)
        failToRead(self.file_, "the file is cut short");
      self.rest_.remove_prefix(size);
    });
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
#ifdef PNG_IGNORE_ADLER32  // Not every build of libpng has it.
    // Each chunk's checksum covers these bytes already.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Raster decode(const ReadingOptions& options) {
    png_read_info(png_, info_);
    const NumberType type =
        png_get_bit_depth(png_, info_) == 16 ? NumberType::Short : NumberType::Byte;
    RasterShape shape{
        {png_get_image_width(png_, info_), png_get_image_height(png_, info_)}, 4, type};
    admitImage(file_, shape, options);
    png_set_expand(png_);
    png_set_swap(png_);
    const int passCount = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    shape.channelCount = png_get_channels(png_, info_);
    return passCount == 1 ? readInOrder(shape) : readInterlaced(shape, passCount);
  }

 private:
  Raster readInOrder(const RasterShape& shape) {
    Raster raster(shape);
    std::vector<png_byte> row(shape.rowSize());
    for (std::size_t y = 0; y < shape.size.height; ++y) {
      png_read_row(png_, row.data(), nullptr);
      raster.appendRow(row.data());
    }
    return raster;
  }

  Raster readInterlaced(const RasterShape& shape, int passCount) {
    const std::size_t height = shape.size.height;
    const std::shared_ptr<png_byte[]> texels(new png_byte[shape.rowSize() * height]);
    for (std::size_t at = 0; at < passCount * height; ++at)
      png_read_row(png_, texels.get() + at % height * shape.rowSize(), nullptr);
    return {shape, texels};
  }

  static void onError(png_structp png, const char* message) {
    failToRead(static_cast<PngDecoder*>(png_get_error_ptr(png))->file_, message);
  }

  const SourceFile& file_;
  std::string_view rest_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image readPng(const SourceFile& file, const ReadingOptions& options) {
  return imageOf(PngDecoder(file).decode(options), options.isSrgb,
                 options.followsExif ? exifOrientationOf(file.contents) : Orientation());
}

}  // namespace kiln::pipeline
