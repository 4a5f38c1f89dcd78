#include "render/opengl/gl_program.hpp"

#include <stdexcept>
#include <string>

namespace kiln::render::opengl {
namespace {

void requireSuccess(GLuint object, GLenum step, PFNGLGETSHADERIVPROC get,
                    PFNGLGETSHADERINFOLOGPROC getLog) {
  GLint succeeded = GL_FALSE;
  get(object, step, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 4096> log{};
  getLog(object, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("the driver refuses a shader: ") + log.data());
}

}  // namespace

Object compile(const ShaderView& view) {
  static constexpr GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
  Object shader = Object::shader(stages[static_cast<int>(view.stage) - 1]);
  const auto* text = reinterpret_cast<const GLchar*>(view.code.data());
  const auto length = static_cast<GLint>(view.code.size());
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  requireSuccess(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  return shader;
}

void link(GLuint program) {
  glLinkProgram(program);
  requireSuccess(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

}  // namespace kiln::render::opengl
