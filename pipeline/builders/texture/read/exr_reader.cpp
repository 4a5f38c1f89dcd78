#include <algorithm>

#include <tinyexr.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {
namespace {

void requireExrSuccess(int status, const char* const& message, const SourceFile& file,
                       const SharedLibrary& library) {
  const std::unique_ptr<const char, void (*)(const char*)> owner(
      message, KILN_FUNCTION(library, FreeEXRErrorMessage));
  if (status == TINYEXR_SUCCESS) return;
  const std::string_view cause = trim(message != nullptr ? message : "it is damaged");
  if (cause.find("ompression") == std::string_view::npos) failToRead(file, cause);
  failToRead(file, "its compression is PXR24, B44 or DWA; save it again with ZIP or PIZ");
}

// Returns the size, and whether the image has one channel alone.
std::pair<Extent, bool> readExrHeader(const SourceFile& file, const SharedLibrary& library) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.contents.data());
  const char* message = nullptr;
  EXRVersion version;
  requireExrSuccess(
      KILN_FUNCTION(library, ParseEXRVersionFromMemory)(&version, bytes, file.contents.size()),
      message, file, library);
  EXRHeader header{};
  const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> owner(
      &header, KILN_FUNCTION(library, FreeEXRHeader));
  requireExrSuccess(KILN_FUNCTION(library, ParseEXRHeaderFromMemory)(
                        &header, &version, bytes, file.contents.size(), &message),
                    message, file, library);
  const auto sideOf = [](std::int64_t first, std::int64_t last) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(last - first + 1, 0, UINT32_MAX));
  };
  const EXRBox2i window = header.data_window;
  return {{sideOf(window.min_x, window.max_x), sideOf(window.min_y, window.max_y)},
          header.num_channels == 1};
}

}  // namespace

// The format stores its colours multiplied by their alpha.
Image readExr(const SourceFile& file, const ReadingOptions& options) {
  const SharedLibrary library = openCodecLibrary(KILN_TINYEXR_FILE, "EXR");
  const auto [size, isGrey] = readExrHeader(file, library);
  const RasterShape shape{size, 4, NumberType::Float};
  admitImage(file, shape, options);
  float* texels = nullptr;
  int width = 0;
  int height = 0;
  const char* message = nullptr;
  requireExrSuccess(
      KILN_FUNCTION(library, LoadEXRFromMemory)(
          &texels, &width, &height, reinterpret_cast<const unsigned char*>(file.contents.data()),
          file.contents.size(), &message),
      message, file, library);
  Image image = imageOf({shape, std::shared_ptr<void>(texels, std::free)}, false);
  // The library repeats a single channel in alpha too.
  if (isGrey) return withoutAlpha(std::move(image));
  return options.isSrgb ? withStraightAlpha(std::move(image)) : image;
}

}  // namespace kiln::pipeline
