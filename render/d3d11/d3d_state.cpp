#include "render/d3d11/d3d_state.hpp"

namespace kiln::render::d3d11 {
namespace {

// Each table is in the order of Kiln's enum.
D3D11_COMPARISON_FUNC enumOf(Compare compare) {
  static constexpr D3D11_COMPARISON_FUNC all[] = {
      D3D11_COMPARISON_LESS,          D3D11_COMPARISON_LESS_EQUAL, D3D11_COMPARISON_EQUAL,
      D3D11_COMPARISON_GREATER_EQUAL, D3D11_COMPARISON_GREATER,    D3D11_COMPARISON_NOT_EQUAL,
      D3D11_COMPARISON_ALWAYS,        D3D11_COMPARISON_NEVER};
  return all[static_cast<int>(compare)];
}

D3D11_BLEND enumOf(BlendFactor factor) {
  static constexpr D3D11_BLEND all[] = {D3D11_BLEND_ZERO,       D3D11_BLEND_ONE,
                                        D3D11_BLEND_SRC_COLOR,  D3D11_BLEND_INV_SRC_COLOR,
                                        D3D11_BLEND_SRC_ALPHA,  D3D11_BLEND_INV_SRC_ALPHA,
                                        D3D11_BLEND_DEST_COLOR, D3D11_BLEND_INV_DEST_COLOR,
                                        D3D11_BLEND_DEST_ALPHA, D3D11_BLEND_INV_DEST_ALPHA};
  return all[static_cast<int>(factor)];
}

// Direct3D takes no factor of a colour for alpha, where OpenGL then uses that colour's alpha.
D3D11_BLEND enumForAlphaOf(BlendFactor factor) {
  switch (factor) {
    case BlendFactor::SourceColor: return D3D11_BLEND_SRC_ALPHA;
    case BlendFactor::OneMinusSourceColor: return D3D11_BLEND_INV_SRC_ALPHA;
    case BlendFactor::TargetColor: return D3D11_BLEND_DEST_ALPHA;
    case BlendFactor::OneMinusTargetColor: return D3D11_BLEND_INV_DEST_ALPHA;
    default: return enumOf(factor);
  }
}

// These two enums have Kiln's order, and start at 1.
D3D11_BLEND_OP enumOf(BlendOp op) { return static_cast<D3D11_BLEND_OP>(static_cast<int>(op) + 1); }
D3D11_STENCIL_OP enumOf(StencilOp op) {
  return static_cast<D3D11_STENCIL_OP>(static_cast<int>(op) + 1);
}

D3D11_BLEND_DESC blendOf(const RenderState& state) {
  const BlendEquation color = state.colorEquation();
  const BlendEquation alpha = state.alphaEquation();
  D3D11_BLEND_DESC blend{.AlphaToCoverageEnable = state.alphaToCoverage};
  blend.RenderTarget[0] = {state.blend != Blend::Off,
                           enumOf(color.source),
                           enumOf(color.target),
                           enumOf(color.op),
                           enumForAlphaOf(alpha.source),
                           enumForAlphaOf(alpha.target),
                           enumOf(alpha.op),
                           state.colorMask};
  return blend;
}

// Direct3D writes no depth while its test is off, so "no test" is one that always passes.
D3D11_DEPTH_STENCIL_DESC depthOf(const RenderState& state) {
  const auto sideOf = [](const StencilFace& it) {
    return D3D11_DEPTH_STENCILOP_DESC{enumOf(it.fail), enumOf(it.depthFail), enumOf(it.pass),
                                      enumOf(it.compare)};
  };
  const Stencil& stencil = state.stencil;
  return {TRUE,
          state.depthWrite ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
          enumOf(state.depthTest ? state.depthCompare : Compare::Any),
          stencil.isUsed(),
          stencil.readMask,
          stencil.writeMask,
          sideOf(stencil.front),
          sideOf(stencil.back)};
}

D3D11_RASTERIZER_DESC rasterizerOf(const RenderState& state) {
  return {.FillMode = state.wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
          .CullMode = state.twoSided     ? D3D11_CULL_NONE
                      : state.cullsFront ? D3D11_CULL_FRONT
                                         : D3D11_CULL_BACK,
          .DepthBias = state.depthBias.units,
          .SlopeScaledDepthBias = state.depthBias.slope,
          .DepthClipEnable = TRUE,
          .MultisampleEnable = TRUE};
}

}  // namespace

D3dState::D3dState(ID3D11Device& device, const RenderState& state)
    : stencilReference_(state.stencil.reference) {
  const D3D11_BLEND_DESC blend = blendOf(state);
  const D3D11_DEPTH_STENCIL_DESC depth = depthOf(state);
  const D3D11_RASTERIZER_DESC rasterizer = rasterizerOf(state);
  require(device.CreateBlendState(&blend, &blend_), "make a blend state");
  require(device.CreateDepthStencilState(&depth, &depth_), "make a depth state");
  require(device.CreateRasterizerState(&rasterizer, &rasterizer_), "make a rasterizer state");
}

void D3dState::bind(ID3D11DeviceContext& context) const {
  context.OMSetBlendState(blend_.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
  context.OMSetDepthStencilState(depth_.Get(), stencilReference_);
  context.RSSetState(rasterizer_.Get());
}

}  // namespace kiln::render::d3d11
