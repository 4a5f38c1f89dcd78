// Grey and RGB are read as they are stored, with 16 bits and floats kept. libtiff converts the
// other kinds, such as palettes and CMYK, to bytes.

#include <algorithm>
#include <cstdarg>

#include <tiffio.h>

#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

class TiffDecoder {
 public:
  explicit TiffDecoder(const SourceFile& file) : file_(file) {
    KILN_FUNCTION(library_, TIFFSetWarningHandler)(nullptr);
    KILN_FUNCTION(library_, TIFFSetErrorHandler)
    ([](const char*, const char* format, va_list arguments) {
      std::vsnprintf(lastError.data(), lastError.size(), format, arguments);
    });
    const auto read = [](thandle_t own, void* into, tmsize_t size) -> tmsize_t {
      TiffDecoder& self = *static_cast<TiffDecoder*>(own);
      const std::size_t count =
          self.file_.contents.copy(static_cast<char*>(into), size,
                                   std::min<toff_t>(self.place_, self.file_.contents.size()));
      self.place_ += count;
      return static_cast<tmsize_t>(count);
    };
    const auto seek = [](thandle_t own, toff_t offset, int from) {
      TiffDecoder& self = *static_cast<TiffDecoder*>(own);
      return self.place_ = offset + (from == SEEK_CUR   ? self.place_
                                     : from == SEEK_END ? self.file_.contents.size()
                                                        : 0);
    };
    const auto sizeOfFile = [](thandle_t own) -> toff_t {
      return static_cast<TiffDecoder*>(own)->file_.contents.size();
    };
    tiff_.reset(KILN_FUNCTION(library_, TIFFClientOpen)(
        "TIFF", "rm", this, read, read, seek, [](thandle_t) { return 0; }, sizeOfFile, nullptr,
        nullptr));
    require(tiff_ != nullptr);
  }

  Image decode(const ReadingOptions& options) {
    const Extent size{field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                      field<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
    const auto kind = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const std::optional<NumberType> type = numberType();
    const std::uint32_t colorCount = kind == PHOTOMETRIC_RGB ? 3 : 1;
    const Orientation orientation =
        orientationNumbered(options.followsExif ? field<std::uint16_t>(TIFFTAG_ORIENTATION) : 0);
    const std::span<const std::uint16_t> extras = extraSamples();
    requireReadable(kind, extras);
    if (!type || (kind != PHOTOMETRIC_RGB && kind != PHOTOMETRIC_MINISBLACK && !isNegative()) ||
        sampleCount() < colorCount) {
      admitImage(file_, {size, 4}, options);
      return imageOf(readConverted(size), options.isSrgb, orientation);
    }
    const RasterShape shape{size, std::min(sampleCount(), colorCount + 1), *type};
    admitImage(file_, shape, options);
    if (extras.empty() || extras[0] != EXTRASAMPLE_ASSOCALPHA)
      return imageOf(readStored(shape), options.isSrgb, orientation);
    // The colours are multiplied as they are stored, and not as light.
    Image image = withStraightAlpha(imageOf(readStored(shape), false, orientation));
    if (options.isSrgb && !image.isHdr) image.picture = inLinearLight(std::move(image.picture));
    return image;
  }

 private:
  static inline thread_local std::array<char, 256> lastError{};

  void require(bool holds) const {
    if (!holds) failToRead(file_, lastError.data());
  }

  template <typename Value>
  Value field(std::uint32_t tag) const {
    Value value{};
    KILN_FUNCTION(library_, TIFFGetFieldDefaulted)(tiff_.get(), tag, &value);
    return value;
  }

  std::uint32_t sampleCount() const { return field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL); }

  // Returns what each sample after the colours means.
  std::span<const std::uint16_t> extraSamples() const {
    std::uint16_t count = 0;
    const std::uint16_t* meanings = nullptr;
    KILN_FUNCTION(library_, TIFFGetField)(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &meanings);
    return {meanings, count};
  }

  // libtiff would convert these rare kinds without a word, but wrongly.
  void requireReadable(std::uint16_t kind, std::span<const std::uint16_t> extras) const {
    if (field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT)
      failToRead(file_, "its texels are signed");
    const auto alpha =
        std::ranges::find_if(extras, [](auto it) { return it != EXTRASAMPLE_UNSPECIFIED; });
    if (alpha == extras.end()) return;
    if (alpha != extras.begin()) failToRead(file_, "it has another channel before its alpha");
    if (kind == PHOTOMETRIC_PALETTE || kind == PHOTOMETRIC_SEPARATED)
      failToRead(file_, "it has alpha beside a palette or CMYK");
  }

  // Whether it has one whole number for each texel, of which 0 is white.
  bool isNegative() const {
    return field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE &&
           sampleCount() == 1 && field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_UINT;
  }

  std::optional<NumberType> numberType() const {
    const auto bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32))
      return bits == 16 ? NumberType::Half : NumberType::Float;
    if (format == SAMPLEFORMAT_UINT && (bits == 8 || bits == 16))
      return bits == 8 ? NumberType::Byte : NumberType::Short;
    return std::nullopt;
  }

  // Asking for the file's own orientation leaves the rows in their order.
  Raster readConverted(Extent size) const {
    const std::shared_ptr<std::uint32_t[]> texels(new std::uint32_t[size.area()]);
    require(KILN_FUNCTION(library_, TIFFReadRGBAImageOriented)(
                tiff_.get(), size.width, size.height, texels.get(),
                field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
    return {{size, 4}, texels};
  }

  // A strip is read as a tile that is as wide as the image. A tile holds all samples, or only one.
  Raster readStored(const RasterShape& shape) const {
    const bool isTiled = KILN_FUNCTION(library_, TIFFIsTiled)(tiff_.get()) != 0;
    const Extent tile =
        isTiled ? Extent{field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                         field<std::uint32_t>(TIFFTAG_TILELENGTH)}
                : Extent{shape.size.width,
                         std::min(field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), shape.size.height)};
    const bool isPlanar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t numberSize = shape.texelSize() / shape.channelCount;
    const std::size_t step = numberSize * (isPlanar ? 1 : sampleCount());
    if (tile.area() == 0 || tile.area() > INT32_MAX / step)
      failToRead(file_, "its tiles or strips have an impossible size");
    std::vector<char> piece(tile.area() * step);
    std::vector<char> band(shape.rowSize() * std::min(tile.height, shape.size.height));
    const auto planeCount = static_cast<std::uint16_t>(isPlanar ? shape.channelCount : 1);
    Raster raster(shape);
    for (std::uint32_t top = 0; top < shape.size.height; top += tile.height) {
      const std::size_t rowCount = std::min(tile.height, shape.size.height - top);
      for (std::uint32_t left = 0; left < shape.size.width; left += tile.width) {
        for (std::uint16_t plane = 0; plane < planeCount; ++plane) {
          readPiece(isTiled, left, top, plane, piece);
          const std::size_t width = std::min(tile.width, shape.size.width - left);
          for (std::size_t at = 0; at < rowCount * width; ++at) {
            std::memcpy(&band[at / width * shape.rowSize() +
                              (left + at % width) * shape.texelSize() + plane * numberSize],
                        &piece[(at / width * tile.width + at % width) * step],
                        isPlanar ? numberSize : shape.texelSize());
          }
        }
      }
      if (isNegative()) std::ranges::transform(band, band.begin(), std::bit_not<char>());
      for (std::size_t y = 0; y < rowCount; ++y) raster.appendRow(&band[y * shape.rowSize()]);
    }
    return raster;
  }

  void readPiece(bool isTiled, std::uint32_t left, std::uint32_t top, std::uint16_t plane,
                 std::span<char> piece) const {
    TIFF* const tiff = tiff_.get();
    const std::uint32_t number =
        isTiled ? KILN_FUNCTION(library_, TIFFComputeTile)(tiff, left, top, 0, plane)
                : KILN_FUNCTION(library_, TIFFComputeStrip)(tiff, top, plane);
    const auto read = isTiled ? KILN_FUNCTION(library_, TIFFReadEncodedTile)
                              : KILN_FUNCTION(library_, TIFFReadEncodedStrip);
    require(read(tiff, number, piece.data(), std::ssize(piece)) >= 0);
  }

  const SourceFile& file_;
  toff_t place_ = 0;
  SharedLibrary library_ = openCodecLibrary(KILN_TIFF_FILE, "TIFF");
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, KILN_FUNCTION(library_, TIFFClose)};
};

}  // namespace

Image readTiff(const SourceFile& file, const ReadingOptions& options) {
  return TiffDecoder(file).decode(options);
}

}  // namespace kiln::pipeline
