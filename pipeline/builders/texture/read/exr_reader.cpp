#include <algorithm>
#include <map>

#include <tinyexr.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

// The places of red, green, blue and alpha among a file's channels.
using ChannelPlaces = std::array<std::optional<int>, 4>;

Extent extentOfWindow(const EXRBox2i& window) {
  const auto sideOf = [](std::int64_t first, std::int64_t last) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(last - first + 1, 0, UINT32_MAX));
  };
  return {sideOf(window.min_x, window.max_x), sideOf(window.min_y, window.max_y)};
}

// A channel's name is "R" or "LAYER.R". The picture is the layer with no name, or else the one that
// Blender calls "Combined", or else the only layer that has colours.
ChannelPlaces chooseChannels(const EXRHeader& header, const SourceFile& file) {
  if (header.num_channels == 1) return {0, 0, 0};
  std::map<std::string_view, ChannelPlaces> layers;
  for (int number = 0; number < header.num_channels; ++number) {
    const std::string_view name = header.channels[number].name;
    const std::string_view ending = name.substr(name.rfind('.') + 1);
    ChannelPlaces& places = layers[name.substr(0, name.size() - ending.size())];
    if (ending == "RY") failToRead(file, "it stores luminance and chroma, and not RGB");
    if (ending == "Y" && !places[0]) places[0] = places[1] = places[2] = number;
    if (isOneOf(ending, "R G B A")) places[std::string_view("RGBA").find(ending)] = number;
  }
  std::erase_if(layers, [](const auto& it) { return !it.second[0]; });
  for (const auto& [name, places] : layers) {
    if (name.empty() || name.ends_with("Combined.") || layers.size() == 1) return places;
  }
  failToRead(file,
             layers.empty() ? "it has no channel R or Y" : "it has several layers of colours");
}

class ExrDecoder {
 public:
  explicit ExrDecoder(const SourceFile& file) : file_(file) {
    EXRVersion version;
    require(KILN_FUNCTION(library_, ParseEXRVersionFromMemory)(&version, bytes(), size()));
    require(KILN_FUNCTION(library_, ParseEXRHeaderFromMemory)(&header_, &version, bytes(), size(),
                                                              &message_));
  }

  // The format stores its colours multiplied by their alpha.
  Image decode(const ReadingOptions& options) {
    const ChannelPlaces places = chooseChannels(header_, file_);
    const RasterShape shape{extentOfWindow(header_.display_window), 4, NumberType::Float};
    admitImage(file_, shape, options);
    admitImage(file_,
               {extentOfWindow(header_.data_window),
                static_cast<std::uint32_t>(header_.num_channels), NumberType::Float},
               options);
    for (const std::optional<int>& place : places) {
      if (place && header_.pixel_types[*place] == TINYEXR_PIXELTYPE_UINT)
        failToRead(file_, "its texels are whole numbers, and not light");
      if (place) header_.requested_pixel_types[*place] = TINYEXR_PIXELTYPE_FLOAT;
    }
    // The order says only how the file's pieces follow each other, but TinyEXR would flip the rows.
    header_.line_order = 0;
    require(KILN_FUNCTION(library_, LoadEXRImageFromMemory)(&image_, &header_, bytes(), size(),
                                                            &message_));
    Image image = imageOf(displayed(shape, places), false);
    return options.isSrgb ? withStraightAlpha(std::move(image)) : image;
  }

 private:
  const unsigned char* bytes() const {
    return reinterpret_cast<const unsigned char*>(file_.contents.data());
  }
  std::size_t size() const { return file_.contents.size(); }

  void require(int status) {
    const std::unique_ptr<const char, void (*)(const char*)> message(
        std::exchange(message_, nullptr), KILN_FUNCTION(library_, FreeEXRErrorMessage));
    if (status == TINYEXR_SUCCESS) return;
    const std::string_view cause = trim(message ? message.get() : "it is damaged");
    if (cause.find("ompression") == std::string_view::npos) failToRead(file_, cause);
    failToRead(file_, "its compression is PXR24, B44 or DWA; save it again with ZIP or PIZ");
  }

  // The picture is the display window. The stored texels may cover more of it or less, and the rest
  // is zeros.
  Raster displayed(const RasterShape& shape, const ChannelPlaces& places) const {
    EXRTile whole{.width = image_.width, .height = image_.height, .images = image_.images};
    const bool isTiled = image_.tiles != nullptr;
    const std::int64_t tileWidth = isTiled ? header_.tile_size_x : whole.width;
    const std::int64_t tileHeight = isTiled ? header_.tile_size_y : whole.height;
    const std::int64_t left =
        std::int64_t{header_.data_window.min_x} - header_.display_window.min_x;
    const std::int64_t top = std::int64_t{header_.data_window.min_y} - header_.display_window.min_y;
    Raster raster(shape);
    std::vector<Texel> row(shape.size.width);
    for (std::int64_t y = 0; y < shape.size.height; ++y) {
      std::ranges::fill(row, Texel{0, 0, 0, places[3] ? 0.0F : 1.0F});
      for (const EXRTile& tile :
           isTiled ? std::span(image_.tiles, image_.num_tiles) : std::span(&whole, 1)) {
        const std::int64_t line = y - top - tile.offset_y * tileHeight;
        if (line >= 0 && line < tile.height)
          copyLine(tile, line * tileWidth, left + tile.offset_x * tileWidth, places, row);
      }
      raster.appendRow(row.data());
    }
    return raster;
  }

  // Copies the tile's texels from the number `first` on, so that they start at `left` in the row.
  static void copyLine(const EXRTile& tile, std::int64_t first, std::int64_t left,
                       const ChannelPlaces& places, std::span<Texel> row) {
    const std::int64_t end = std::min<std::int64_t>(left + tile.width, std::ssize(row));
    for (std::size_t channel = 0; channel < 4; ++channel) {
      if (!places[channel]) continue;
      const auto* numbers = reinterpret_cast<const float*>(tile.images[*places[channel]]);
      for (std::int64_t x = std::max<std::int64_t>(left, 0); x < end; ++x)
        row[x][channel] = numbers[first + x - left];
    }
  }

  const SourceFile& file_;
  SharedLibrary library_ = openCodecLibrary(KILN_TINYEXR_FILE, "EXR");
  const char* message_ = nullptr;
  EXRHeader header_{};
  EXRImage image_{};
  std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> headerOwner_{
      &header_, KILN_FUNCTION(library_, FreeEXRHeader)};
  std::unique_ptr<EXRImage, int (*)(EXRImage*)> imageOwner_{&image_,
                                                            KILN_FUNCTION(library_, FreeEXRImage)};
};

}  // namespace

Image readExr(const SourceFile& file, const ReadingOptions& options) {
  return ExrDecoder(file).decode(options);
}

}  // namespace kiln::pipeline
