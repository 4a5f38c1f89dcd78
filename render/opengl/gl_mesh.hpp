#pragma once

#include "render/opengl/object.hpp"
#include "render/renderer.hpp"

namespace kiln::render::opengl {

class GlMesh final : public Mesh {
 public:
  explicit GlMesh(const MeshView& view);

  void draw() const;

 private:
  Object vertexArray_ = Object::vertexArray();
  Object vertices_ = Object::buffer();
  Object indices_ = Object::buffer();
  GLsizei indexCount_;
  GLenum indexType_;
};

}  // namespace kiln::render::opengl
