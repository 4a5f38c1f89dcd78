#include "render/opengl/gl_texture.hpp"

#include <stdexcept>
#include <string>

namespace kiln::render::opengl {
namespace {

GLenum formatOf(TextureFormat format) {
  switch (format) {
    case TextureFormat::Rgba16f: return GL_RGBA16F;
    case TextureFormat::Rgba8: return GL_RGBA8;
    case TextureFormat::Rgba8Srgb: return GL_SRGB8_ALPHA8;
    case TextureFormat::Bc1: return GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    case TextureFormat::Bc1Srgb: return GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT;
    case TextureFormat::Bc3: return GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
    case TextureFormat::Bc3Srgb: return GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT;
    case TextureFormat::Bc4: return GL_COMPRESSED_RED_RGTC1;
    case TextureFormat::Bc5: break;
  }
  return GL_COMPRESSED_RG_RGTC2;
}

}  // namespace

GlTexture::GlTexture(const TextureView& view) {
  const GLenum format = formatOf(view.format);
  const auto levelCount = static_cast<GLint>(view.levelCount);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levelCount - 1);
  for (GLint number = 0; number < levelCount; ++number) {
    const TextureLevel level = view.level(number);
    const auto width = static_cast<GLsizei>(level.width);
    const auto height = static_cast<GLsizei>(level.height);
    if (infoOf(view.format).blockSide > 1) {
      glCompressedTexImage2D(GL_TEXTURE_2D, number, format, width, height, 0,
                             static_cast<GLsizei>(level.size()), level.data.data());
    } else {
      glTexImage2D(GL_TEXTURE_2D, number, static_cast<GLint>(format), width, height, 0, GL_RGBA,
                   format == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, level.data.data());
    }
  }
  if (glGetError() != GL_NO_ERROR)
    throw std::runtime_error(std::string("the driver refuses a texture in ") +
                             infoOf(view.format).name);
}

GlTexture::GlTexture(Size depthSize) : size(depthSize) {
  glBindTexture(GL_TEXTURE_2D, name);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, size.width, size.height);
}

Object createSampler(Sampling sampling) {
  static constexpr GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  static constexpr GLint minFilters[] = {0,
                                         GL_NEAREST,
                                         GL_LINEAR,
                                         GL_NEAREST_MIPMAP_NEAREST,
                                         GL_LINEAR_MIPMAP_NEAREST,
                                         GL_NEAREST_MIPMAP_LINEAR,
                                         GL_LINEAR_MIPMAP_LINEAR};
  const bool isLinear = sampling.filter == Filter::Linear;
  Object sampler = Object::sampler();
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[static_cast<int>(sampling.wrapU)]);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[static_cast<int>(sampling.wrapV)]);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, isLinear ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                      minFilters[static_cast<int>(sampling.minification())]);
  return sampler;
}

}  // namespace kiln::render::opengl
