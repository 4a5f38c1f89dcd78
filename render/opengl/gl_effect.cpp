#include "render/opengl/gl_effect.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "render/opengl/gl_program.hpp"
#include "render/opengl/gl_state.hpp"

namespace kiln::render::opengl {
namespace {

// OpenGL ES links no program without a fragment shader, and wants the vertex shader's #version on
// it.
Object emptyFragmentShaderFor(const ShaderView& vertexShader) {
  const std::string_view code = asText(vertexShader.code);
  const std::string empty = std::string(code.substr(0, code.find('\n'))) + "\nvoid main() {}\n";
  return compile({Stage::Fragment, Language::Glsl, std::as_bytes(std::span(empty))});
}

}  // namespace

GlEffect::GlEffect(const EffectParts& parts)
    : state_(parts.state), clipDistanceCount_(parts.vertexShader.clipDistanceCount) {
  glAttachShader(program_, compile(parts.vertexShader));
  if (!parts.fragmentShader.code.empty()) {
    glAttachShader(program_, compile(parts.fragmentShader));
  } else if (isOpenGlEs()) {
    glAttachShader(program_, emptyFragmentShaderFor(parts.vertexShader));
  }
  link(program_);
  findInputs(parts.vertexShader.reflection);
  bindBlocks(parts);
  bindSamplers(parts.vertexShader.reflection);
  bindSamplers(parts.fragmentShader.reflection);
}

void GlEffect::findInputs(const ShaderReflection& vertexShader) {
  for (const ShaderVariable input : vertexShader.inputs) {
    const GLint location = input.location != noSlot
                               ? static_cast<GLint>(input.location)
                               : glGetAttribLocation(program_, input.codeName.data());
    if (input.attribute && location >= 0) inputs_.emplace_back(*input.attribute, location);
  }
}

// Older GLSL cannot hold a binding, so each is set here.
void GlEffect::bindBlocks(const EffectParts& parts) {
  std::vector<ShaderResource> blocks;
  for (const ShaderView* shader : {&parts.vertexShader, &parts.fragmentShader}) {
    for (const ShaderResource block : shader->reflection.blocks) blocks.push_back(block);
  }
  for (ShaderResource& block : blocks) {
    for (GLuint binding = 0; block.binding == noSlot; ++binding) {
      if (std::ranges::count(blocks, binding, &ShaderResource::binding) == 0)
        block.binding = binding;
    }
    const GLuint index = glGetUniformBlockIndex(program_, block.codeName.data());
    if (index == GL_INVALID_INDEX) continue;
    glUniformBlockBinding(program_, index, block.binding);
    blocks_.push_back({std::string(block.name), block.binding, block.size});
  }
}

void GlEffect::bindSamplers(const ShaderReflection& shader) {
  glUseProgram(program_);
  for (const ShaderResource texture : shader.textures) {
    glUniform1i(glGetUniformLocation(program_, texture.codeName.data()),
                static_cast<GLint>(samplers_.size()));
    samplers_.emplace_back(texture.name);
  }
}

void GlEffect::bind() const {
  glUseProgram(program_);
  applyState(state_);
  constexpr GLenum firstPlane = 0x3000;  // GL_CLIP_DISTANCE0, which OpenGL ES lacks.
  for (GLenum plane = 0; !isOpenGlEs() && plane < 8; ++plane)
    plane < clipDistanceCount_ ? glEnable(firstPlane + plane) : glDisable(firstPlane + plane);
}

}  // namespace kiln::render::opengl
