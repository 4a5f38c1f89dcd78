#include "render/d3d11/d3d_texture.hpp"

#include <vector>

#include "render/bindings.hpp"

namespace kiln::render::d3d11 {

D3dTexture::D3dTexture(ID3D11Device& device, const TextureView& view) {
  std::vector<D3D11_SUBRESOURCE_DATA> levels;
  for (std::uint32_t at = 0; at < view.imageCount() * view.levelCount; ++at) {
    const TextureLevel level = view.level(at % view.levelCount, at / view.levelCount);
    levels.push_back({level.data.data(), level.rowSize});
  }
  const D3D11_TEXTURE2D_DESC description{
      view.width,
      view.height,
      view.levelCount,
      view.imageCount(),
      static_cast<DXGI_FORMAT>(infoOf(view.format).dxgiFormat),
      {1, 0},
      D3D11_USAGE_IMMUTABLE,
      D3D11_BIND_SHADER_RESOURCE,
      0,
      view.faceCount == 6 ? UINT{D3D11_RESOURCE_MISC_TEXTURECUBE} : 0};
  ComPtr<ID3D11Texture2D> texture;
  require(device.CreateTexture2D(&description, levels.data(), &texture), "make a texture");
  require(device.CreateShaderResourceView(texture.Get(), nullptr, &resource), "sample a texture");
}

D3dTexture::D3dTexture(ID3D11Device& device, Size depthSize) : size(depthSize) {
  const D3D11_TEXTURE2D_DESC description{
      .Width = static_cast<UINT>(size.width),
      .Height = static_cast<UINT>(size.height),
      .MipLevels = 1,
      .ArraySize = 1,
      .Format = DXGI_FORMAT_R16_TYPELESS,
      .SampleDesc = {1, 0},
      .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_DEPTH_STENCIL};
  const D3D11_DEPTH_STENCIL_VIEW_DESC asDepth{DXGI_FORMAT_D16_UNORM, D3D11_DSV_DIMENSION_TEXTURE2D};
  D3D11_SHADER_RESOURCE_VIEW_DESC asRed{DXGI_FORMAT_R16_UNORM, D3D11_SRV_DIMENSION_TEXTURE2D};
  asRed.Texture2D.MipLevels = 1;
  ComPtr<ID3D11Texture2D> texture;
  require(device.CreateTexture2D(&description, nullptr, &texture), "make a depth texture");
  require(device.CreateDepthStencilView(texture.Get(), &asDepth, &depth), "draw depths");
  require(device.CreateShaderResourceView(texture.Get(), &asRed, &resource), "sample depths");
}

ComPtr<ID3D11SamplerState> createSampler(ID3D11Device& device, Sampling sampling) {
  static constexpr D3D11_TEXTURE_ADDRESS_MODE wraps[] = {
      D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_MIRROR};
  const Filters filters = filtersOf(sampling);
  const auto typeOf = [](bool isLinear) {
    return isLinear ? D3D11_FILTER_TYPE_LINEAR : D3D11_FILTER_TYPE_POINT;
  };
  const auto within = typeOf(filters.minifiesLinearly);
  const auto magnified = typeOf(filters.magnifiesLinearly);
  const auto between = typeOf(filters.blendsLevels);
  const D3D11_SAMPLER_DESC description{
      .Filter = D3D11_ENCODE_BASIC_FILTER(within, magnified, between, 0),
      .AddressU = wraps[static_cast<int>(sampling.wrapU)],
      .AddressV = wraps[static_cast<int>(sampling.wrapV)],
      .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
      .ComparisonFunc = D3D11_COMPARISON_NEVER,
      .MaxLOD = filters.lastLevel};
  ComPtr<ID3D11SamplerState> sampler;
  require(device.CreateSamplerState(&description, &sampler), "make a sampler");
  return sampler;
}

}  // namespace kiln::render::d3d11
