#pragma once

#include <memory>
#include <span>

#include "kiln/texture.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/builders/texture/blocks/block.hpp"

struct astcenc_context;

namespace kiln::pipeline {

constexpr bool isAstc(TextureFormat format) {
  return format >= TextureFormat::Astc4x4 && format <= TextureFormat::Astc12x12Srgb;
}

// Arm's library astcenc, for one thread. Setting it up takes some milliseconds, so each thread
// keeps the last one that it used.
class AstcCodec {
 public:
  static AstcCodec& of(TextureFormat format, Effort effort);

  // `texels` has four bytes for each texel of a whole number of rows, at most a block's height.
  void encode(std::span<std::uint8_t> texels, std::uint32_t width, std::uint8_t* out);
  // Fills four bytes for each texel of one block.
  void decode(const std::uint8_t* block, std::uint8_t* texels);

  AstcCodec(TextureFormat format, Effort effort);

 private:
  void require(int status) const;

  TextureFormat format_;
  Effort effort_;
  TextureFormatInfo info_;
  SharedLibrary library_;
  std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> context_;
};

}  // namespace kiln::pipeline
