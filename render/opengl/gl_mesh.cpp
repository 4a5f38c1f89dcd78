#include "render/opengl/gl_mesh.hpp"

#include "render/bindings.hpp"

namespace kiln::render::opengl {
namespace {

void upload(GLenum kind, GLuint buffer, Bytes bytes) {
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

}  // namespace

GlMesh::GlMesh(const MeshView& view)
    : layout_(view.layout),
      vertexSize_(static_cast<GLsizei>(view.vertexSize)),
      indexCount_(static_cast<GLsizei>(view.indexCount)),
      indexType_(view.indexSize == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT) {
  const Object scratch = Object::vertexArray();  // Indices can be bound only to one of these.
  glBindVertexArray(scratch);
  upload(GL_ARRAY_BUFFER, vertices_, view.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, indices_, view.indices);
}

Object GlMesh::vertexArrayFor(const Inputs& inputs) const {
  Object vertexArray = Object::vertexArray();
  glBindVertexArray(vertexArray);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  for (const auto& [semantic, location] : inputs) {
    const Attribute& attribute = requireAttribute(layout_, semantic);
    const bool isBytes = attribute.format == AttributeFormat::Unorm8x4;
    const auto count = static_cast<GLint>(isBytes ? 4 : sizeOf(attribute.format) / sizeof(float));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(std::uintptr_t{attribute.offset});
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, isBytes ? GL_UNSIGNED_BYTE : GL_FLOAT, isBytes,
                          vertexSize_, offset);
  }
  return vertexArray;
}

void GlMesh::draw(const Inputs& inputs) const {
  auto found = vertexArrays_.find(inputs);
  if (found == vertexArrays_.end())
    found = vertexArrays_.emplace(inputs, vertexArrayFor(inputs)).first;
  glBindVertexArray(found->second);
  glDrawElements(GL_TRIANGLES, indexCount_, indexType_, nullptr);
}

}  // namespace kiln::render::opengl
