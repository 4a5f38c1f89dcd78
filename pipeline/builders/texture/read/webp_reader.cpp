#include <webp/decode.h>

#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {

Image readWebp(const SourceFile& file, const ReadingOptions& options) {
  const SharedLibrary library = openCodecLibrary(KILN_WEBP_FILE, "WebP");
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.contents.data());
  WebPBitstreamFeatures features;
  if (KILN_FUNCTION(library, WebPGetFeaturesInternal)(bytes, file.contents.size(), &features,
                                                      WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK)
    failToRead(file, "its header is not that of WebP");
  if (features.has_animation != 0) failToRead(file, "it is an animation");
  const RasterShape shape{
      {static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)},
      features.has_alpha != 0 ? 4U : 3U};
  admitImage(file, shape, options);
  const auto decode = features.has_alpha != 0 ? KILN_FUNCTION(library, WebPDecodeRGBA)
                                              : KILN_FUNCTION(library, WebPDecodeRGB);
  std::shared_ptr<void> texels(decode(bytes, file.contents.size(), nullptr, nullptr),
                               KILN_FUNCTION(library, WebPFree));
  if (!texels) failToRead(file, "the file is damaged or cut short");
  return imageOf({shape, std::move(texels)}, options.isSrgb);
}

}  // namespace kiln::pipeline
