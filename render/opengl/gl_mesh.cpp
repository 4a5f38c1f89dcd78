#include "render/opengl/gl_mesh.hpp"

#include "render/bindings.hpp"

namespace kiln::render::opengl {
namespace {

void upload(GLenum kind, GLuint buffer, Bytes bytes) {
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

GLenum typeOf(const AttributeFormatInfo& info) {
  if (info.kind == NumberKind::Float) return GL_FLOAT;
  if (info.kind == NumberKind::Snorm) return GL_BYTE;
  return info.numberSize == 1 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
const void* asPointer(std::uintptr_t offset) { return reinterpret_cast<const void*>(offset); }

}  // namespace

GlMesh::GlMesh(const MeshView& view)
    : Mesh(view),
      layout_(view.layout),
      vertexSize_(static_cast<GLsizei>(view.vertexSize)),
      indexSize_(view.indexSize) {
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
    const AttributeFormatInfo info = infoOf(attribute.format);
    const auto count = static_cast<GLint>(info.count);
    glEnableVertexAttribArray(location);
    if (info.kind == NumberKind::Uint) {
      glVertexAttribIPointer(location, count, typeOf(info), vertexSize_,
                             asPointer(attribute.offset));
    } else {
      glVertexAttribPointer(location, count, typeOf(info), GL_TRUE, vertexSize_,
                            asPointer(attribute.offset));
    }
  }
  return vertexArray;
}

void GlMesh::draw(const Inputs& inputs, IndexRange range) const {
  auto found = vertexArrays_.find(inputs);
  if (found == vertexArrays_.end())
    found = vertexArrays_.emplace(inputs, vertexArrayFor(inputs)).first;
  glBindVertexArray(found->second);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.count),
                 indexSize_ == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                 asPointer(std::size_t{range.first} * indexSize_));
}

}  // namespace kiln::render::opengl
