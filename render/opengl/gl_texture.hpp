#pragma once

#include "render/opengl/object.hpp"
#include "render/renderer.hpp"

namespace kiln::render::opengl {

struct GlTexture final : Texture {
  explicit GlTexture(const TextureView& view);

  // Makes the target of a depth pass.
  explicit GlTexture(Size depthSize);

  Object name = Object::texture();
  GLenum kind = GL_TEXTURE_2D;
  Size size;  // Only the target of a depth pass has it.
};

Object createSampler(Sampling sampling);

}  // namespace kiln::render::opengl
