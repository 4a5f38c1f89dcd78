#pragma once

#include "render/opengl/object.hpp"
#include "render/renderer.hpp"

namespace kiln::render::opengl {

class GlEffect final : public Effect {
 public:
  explicit GlEffect(const EffectParts& parts);

  void bind() const;

 private:
  Object program_ = Object::program();
  RenderState state_;
};

}  // namespace kiln::render::opengl
