#pragma once

#include "render/d3d11/device.hpp"
#include "render/renderer.hpp"

namespace kiln::render::d3d11 {

struct D3dTexture final : Texture {
  D3dTexture(ID3D11Device& device, const TextureView& view);

  // Makes the target of a depth pass.
  D3dTexture(ID3D11Device& device, Size depthSize);

  ComPtr<ID3D11ShaderResourceView> resource;
  // Only the target of a depth pass has these.
  ComPtr<ID3D11DepthStencilView> depth;
  Size size;
};

ComPtr<ID3D11SamplerState> createSampler(ID3D11Device& device, Sampling sampling);

}  // namespace kiln::render::d3d11
