#pragma once

#include "render/d3d11/device.hpp"
#include "render/renderer.hpp"

namespace kiln::render::d3d11 {

struct D3dTexture final : Texture {
  D3dTexture(ID3D11Device& device, const TextureView& view);

  ComPtr<ID3D11ShaderResourceView> resource;
};

ComPtr<ID3D11SamplerState> createSampler(ID3D11Device& device, Sampling sampling);

}  // namespace kiln::render::d3d11
