#include "pipeline/builders/texture/blocks/astc/astc.hpp"

#include <optional>

#include <astcenc.h>
#include <fmt/format.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/codec_library.hpp"

namespace kiln::pipeline {
namespace {

constexpr astcenc_swizzle sameChannels{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

}  // namespace

AstcCodec& AstcCodec::of(TextureFormat format, Effort effort) {
  thread_local std::optional<AstcCodec> last;
  if (!last || last->format_ != format || last->effort_ != effort) last.emplace(format, effort);
  return *last;
}

AstcCodec::AstcCodec(TextureFormat format, Effort effort)
    : format_(format),
      effort_(effort),
      info_(infoOf(format)),
      library_(openCodecLibrary(KILN_ASTCENC_FILE, "ASTC")),
      context_(nullptr, KILN_FUNCTION(library_, astcenc_context_free)) {
  astcenc_config settings;
  require(KILN_FUNCTION(library_, astcenc_config_init)(
      info_.isSrgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, info_.blockSide, info_.blockSide, 1,
      effort == Effort::High ? ASTCENC_PRE_THOROUGH : ASTCENC_PRE_FAST, 0, &settings));
  astcenc_context* context = nullptr;
  require(KILN_FUNCTION(library_, astcenc_context_alloc)(&settings, 1, &context));
  context_.reset(context);
}

void AstcCodec::require(int status) const {
  if (status == ASTCENC_SUCCESS) return;
  fail({}, fmt::format("the ASTC library has failed: {}",
                       KILN_FUNCTION(library_, astcenc_get_error_string)(
                           static_cast<astcenc_error>(status))));
}

void AstcCodec::encode(std::span<std::uint8_t> texels, std::uint32_t width, std::uint8_t* out) {
  void* slice = texels.data();
  astcenc_image image{width, static_cast<unsigned>(texels.size() / 4 / width), 1, ASTCENC_TYPE_U8,
                      &slice};
  const std::size_t size =
      std::size_t{(width + info_.blockSide - 1) / info_.blockSide} * info_.blockSize;
  require(KILN_FUNCTION(library_, astcenc_compress_image)(context_.get(), &image, &sameChannels,
                                                          out, size, 0));
}

void AstcCodec::decode(const std::uint8_t* block, std::uint8_t* texels) {
  void* slice = texels;
  astcenc_image image{info_.blockSide, info_.blockSide, 1, ASTCENC_TYPE_U8, &slice};
  static auto* const decompress = KILN_FUNCTION(library_, astcenc_decompress_image);
  require(decompress(context_.get(), block, info_.blockSize, &image, &sameChannels, 0));
}

}  // namespace kiln::pipeline
