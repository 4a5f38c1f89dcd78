#include "render/opengl/gl_texture.hpp"

#include <stdexcept>
#include <string>

namespace kiln::render::opengl {
namespace {

GLenum kindOf(const TextureView& view) {
  if (view.layerCount > 1)
    return view.faceCount == 6 ? GL_TEXTURE_CUBE_MAP_ARRAY : GL_TEXTURE_2D_ARRAY;
  return view.faceCount == 6 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

void upload(const TextureView& view, GLenum kind, GLint number, GLint image) {
  const TextureFormatInfo info = infoOf(view.format);
  const TextureLevel level = view.level(number, image);
  const auto width = static_cast<GLsizei>(level.width);
  const auto height = static_cast<GLsizei>(level.height);
  const auto size = static_cast<GLsizei>(level.size());
  const GLenum type = view.format == TextureFormat::Rgba16f ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
  const GLenum channels = view.format == TextureFormat::R8 ? GL_RED : GL_RGBA;
  const void* const data = level.data.data();
  if (view.layerCount > 1) {
    return info.blockSide > 1
               ? glCompressedTexSubImage3D(kind, number, 0, 0, image, width, height, 1,
                                           info.glFormat, size, data)
               : glTexSubImage3D(kind, number, 0, 0, image, width, height, 1, channels, type, data);
  }
  const GLenum face = view.faceCount == 6 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + image : kind;
  info.blockSide > 1
      ? glCompressedTexSubImage2D(face, number, 0, 0, width, height, info.glFormat, size, data)
      : glTexSubImage2D(face, number, 0, 0, width, height, channels, type, data);
}

}  // namespace

GlTexture::GlTexture(const TextureView& view) : kind(kindOf(view)) {
  const auto [levelCount, width, height, imageCount] = std::bit_cast<std::array<GLsizei, 4>>(
      std::array{view.levelCount, view.width, view.height, view.imageCount()});
  glBindTexture(kind, name);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);  // A row of r8 may have any length.
  view.layerCount > 1
      ? glTexStorage3D(kind, levelCount, infoOf(view.format).glFormat, width, height, imageCount)
      : glTexStorage2D(kind, levelCount, infoOf(view.format).glFormat, width, height);
  for (GLint at = 0; at < levelCount * imageCount; ++at)
    upload(view, kind, at % levelCount, at / levelCount);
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
