#pragma once

#include "kiln/render_state.hpp"
#include "render/d3d11/device.hpp"

namespace kiln::render::d3d11 {

// A RenderState as Direct3D's three objects.
class D3dState {
 public:
  D3dState(ID3D11Device& device, const RenderState& state);

  void bind(ID3D11DeviceContext& context) const;

 private:
  ComPtr<ID3D11BlendState> blend_;
  ComPtr<ID3D11DepthStencilState> depth_;
  ComPtr<ID3D11RasterizerState> rasterizer_;
  UINT stencilReference_;
};

}  // namespace kiln::render::d3d11
