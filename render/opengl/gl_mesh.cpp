#include "render/opengl/gl_mesh.hpp"

namespace kiln::render::opengl {
namespace {

void upload(GLenum kind, GLuint buffer, Bytes bytes) {
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

}  // namespace

GlMesh::GlMesh(const MeshView& view)
    : indexCount_(static_cast<GLsizei>(view.indexCount)),
      indexType_(view.indexSize == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT) {
  glBindVertexArray(vertexArray_);
  upload(GL_ARRAY_BUFFER, vertices_, view.vertices);
  upload(GL_ELEMENT_ARRAY_BUFFER, indices_, view.indices);
  for (const Attribute& attribute : view.layout.attributes()) {
    const auto location = static_cast<GLuint>(attribute.semantic);
    const bool isBytes = attribute.format == AttributeFormat::Unorm8x4;
    const auto count = static_cast<GLint>(isBytes ? 4 : sizeOf(attribute.format) / sizeof(float));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(std::uintptr_t{attribute.offset});
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, isBytes ? GL_UNSIGNED_BYTE : GL_FLOAT, isBytes,
                          static_cast<GLsizei>(view.vertexSize), offset);
  }
}

void GlMesh::draw() const {
  glBindVertexArray(vertexArray_);
  glDrawElements(GL_TRIANGLES, indexCount_, indexType_, nullptr);
}

}  // namespace kiln::render::opengl
