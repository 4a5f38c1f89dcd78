#pragma once

#include <map>

#include "render/opengl/gl_effect.hpp"

namespace kiln::render::opengl {

class GlMesh final : public Mesh {
 public:
  explicit GlMesh(const MeshView& view);

  void draw(const Inputs& inputs, IndexRange range) const;

 private:
  Object vertexArrayFor(const Inputs& inputs) const;

  VertexLayout layout_;
  GLsizei vertexSize_;
  mutable std::map<Inputs, Object> vertexArrays_;
  Object vertices_ = Object::buffer();
  Object indices_ = Object::buffer();
  std::uint32_t indexSize_;
};

}  // namespace kiln::render::opengl
