#pragma once

#include "render/opengl/object.hpp"
#include "render/renderer.hpp"

namespace kiln::render::opengl {

struct GlTexture final : Texture {
  explicit GlTexture(const TextureView& view);

  Object name = Object::texture();
};

Object createSampler(Sampling sampling);

}  // namespace kiln::render::opengl
