#include "render/d3d11/d3d_texture.hpp"

#include <vector>

namespace kiln::render::d3d11 {

D3dTexture::D3dTexture(ID3D11Device& device, const TextureView& view) {
  std::vector<D3D11_SUBRESOURCE_DATA> levels;
  for (std::uint32_t number = 0; number < view.levelCount; ++number)
    levels.push_back({view.level(number).data.data(), view.level(number).rowSize});
  const D3D11_TEXTURE2D_DESC description{view.width,
                                         view.height,
                                         view.levelCount,
                                         1,
                                         static_cast<DXGI_FORMAT>(view.format),
                                         {1, 0},
                                         D3D11_USAGE_IMMUTABLE,
                                         D3D11_BIND_SHADER_RESOURCE};
  ComPtr<ID3D11Texture2D> texture;
  require(device.CreateTexture2D(&description, levels.data(), &texture), "make a texture");
  require(device.CreateShaderResourceView(texture.Get(), nullptr, &resource), "sample a texture");
}

ComPtr<ID3D11SamplerState> createSampler(ID3D11Device& device, Sampling sampling) {
  static constexpr D3D11_TEXTURE_ADDRESS_MODE wraps[] = {
      D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_MIRROR};
  using enum MinFilter;
  const MinFilter small = sampling.minification();
  const auto typeOf = [](bool isLinear) {
    return isLinear ? D3D11_FILTER_TYPE_LINEAR : D3D11_FILTER_TYPE_POINT;
  };
  const auto within =
      typeOf(small == Linear || small == LinearMipNearest || small == LinearMipLinear);
  const auto magnified = typeOf(sampling.filter == Filter::Linear);
  const auto between = typeOf(small >= NearestMipLinear);
  const D3D11_SAMPLER_DESC description{
      .Filter = D3D11_ENCODE_BASIC_FILTER(within, magnified, between, 0),
      .AddressU = wraps[static_cast<int>(sampling.wrapU)],
      .AddressV = wraps[static_cast<int>(sampling.wrapV)],
      .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
      .ComparisonFunc = D3D11_COMPARISON_NEVER,
      .MaxLOD = small <= Linear ? 0.25F : D3D11_FLOAT32_MAX};
  ComPtr<ID3D11SamplerState> sampler;
  require(device.CreateSamplerState(&description, &sampler), "make a sampler");
  return sampler;
}

}  // namespace kiln::render::d3d11
