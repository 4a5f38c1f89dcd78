#include "render/opengl/gl_state.hpp"

#include <initializer_list>
#include <utility>

#include "render/opengl/gl.hpp"

namespace kiln::render::opengl {
namespace {

// Each table is in the order of Kiln's enum.
GLenum enumOf(Compare compare) {
  static constexpr GLenum all[] = {GL_LESS,    GL_LEQUAL,   GL_EQUAL,  GL_GEQUAL,
                                   GL_GREATER, GL_NOTEQUAL, GL_ALWAYS, GL_NEVER};
  return all[static_cast<int>(compare)];
}

GLenum enumOf(BlendFactor factor) {
  static constexpr GLenum all[] = {GL_ZERO,      GL_ONE,
                                   GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                   GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                   GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                   GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA};
  return all[static_cast<int>(factor)];
}

GLenum enumOf(BlendOp op) {
  static constexpr GLenum all[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                   GL_MAX};
  return all[static_cast<int>(op)];
}

GLenum enumOf(StencilOp op) {
  static constexpr GLenum all[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                   GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
  return all[static_cast<int>(op)];
}

void turn(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

void applyColorState(const RenderState& state) {
  const BlendEquation color = state.colorEquation();
  const BlendEquation alpha = state.alphaEquation();
  turn(GL_BLEND, state.blend != Blend::Off);
  glBlendFuncSeparate(enumOf(color.source), enumOf(color.target), enumOf(alpha.source),
                      enumOf(alpha.target));
  glBlendEquationSeparate(enumOf(color.op), enumOf(alpha.op));
  const auto writes = [&](int channel) { return (state.colorMask >> channel & 1) != 0; };
  glColorMask(writes(0), writes(1), writes(2), writes(3));
  turn(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alphaToCoverage);
}

void applyStencil(const Stencil& stencil) {
  turn(GL_STENCIL_TEST, stencil.isUsed());
  glStencilMask(stencil.writeMask);
  for (const auto& [side, face] :
       {std::pair(GL_FRONT, stencil.front), std::pair(GL_BACK, stencil.back)}) {
    glStencilFuncSeparate(side, enumOf(face.compare), stencil.reference, stencil.readMask);
    glStencilOpSeparate(side, enumOf(face.fail), enumOf(face.depthFail), enumOf(face.pass));
  }
}

}  // namespace

void applyState(const RenderState& state) {
  applyColorState(state);
  applyStencil(state.stencil);
  // OpenGL writes no depth while its test is off, so "no test" is one that always passes.
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(enumOf(state.depthTest ? state.depthCompare : Compare::Any));
  glDepthMask(state.depthWrite);
  turn(GL_CULL_FACE, !state.twoSided);
  glCullFace(state.cullsFront ? GL_FRONT : GL_BACK);
  const bool hasBias = state.depthBias != DepthBias();
  turn(GL_POLYGON_OFFSET_FILL, hasBias);
  glPolygonOffset(state.depthBias.slope, static_cast<float>(state.depthBias.units));
#ifndef __EMSCRIPTEN__
  if (isOpenGlEs()) return;
  turn(GL_POLYGON_OFFSET_LINE, hasBias);
  glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
#endif
}

}  // namespace kiln::render::opengl
