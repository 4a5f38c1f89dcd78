#pragma once

#include <utility>

#include "render/opengl/gl.hpp"

namespace kiln::render::opengl {

// Owns one OpenGL name.
class Object {
 public:
  Object(GLuint name, void (*destroy)(GLuint)) : name_(name), destroy_(destroy) {}
  Object(Object&& other) noexcept
      : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  ~Object() {
    if (name_ != 0) destroy_(name_);
  }

  operator GLuint() const { return name_; }

  static Object buffer() {
    return {generate(glGenBuffers), [](GLuint name) { glDeleteBuffers(1, &name); }};
  }
  static Object vertexArray() {
    return {generate(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
  }
  static Object framebuffer() {
    return {generate(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }};
  }
  static Object renderbuffer() {
    return {generate(glGenRenderbuffers), [](GLuint name) { glDeleteRenderbuffers(1, &name); }};
  }
  static Object texture() {
    return {generate(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }};
  }
  static Object sampler() {
    return {generate(glGenSamplers), [](GLuint name) { glDeleteSamplers(1, &name); }};
  }
  static Object shader(GLenum stage) {
    return {glCreateShader(stage), [](GLuint name) { glDeleteShader(name); }};
  }
  static Object program() {
    return {glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }};
  }

 private:
  static GLuint generate(PFNGLGENBUFFERSPROC function) {
    GLuint name = 0;
    function(1, &name);
    return name;
  }

  GLuint name_;
  void (*destroy_)(GLuint);
};

}  // namespace kiln::render::opengl
