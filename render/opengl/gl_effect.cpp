#include "render/opengl/gl_effect.hpp"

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

Object compile(const ShaderView& view) {
  Object shader =
      Object::shader(view.stage == Stage::Vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
  const auto* text = reinterpret_cast<const GLchar*>(view.code.data());
  const auto length = static_cast<GLint>(view.code.size());
  glShaderSource(shader, 1, &text, &length);
  glCompileShader(shader);
  requireSuccess(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  return shader;
}

void turn(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

}  // namespace

GlEffect::GlEffect(const EffectParts& parts) : state_(parts.state) {
  glAttachShader(program_, compile(parts.vertexShader));
  glAttachShader(program_, compile(parts.fragmentShader));
  glLinkProgram(program_);
  requireSuccess(program_, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

void GlEffect::bind() const {
  glUseProgram(program_);
  turn(GL_BLEND, state_.alphaTransparency);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  // OpenGL writes no depth while its test is off, so "no test" is one that always passes.
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(state_.depthTest ? GL_LESS : GL_ALWAYS);
  glDepthMask(state_.depthWrite);
  turn(GL_CULL_FACE, !state_.twoSided);
  glPolygonMode(GL_FRONT_AND_BACK, state_.wireframe ? GL_LINE : GL_FILL);
}

}  // namespace kiln::render::opengl
