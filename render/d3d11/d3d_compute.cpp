#include "render/d3d11/d3d_compute.hpp"

#include "render/bindings.hpp"

namespace kiln::render::d3d11 {

// A portable shader's storage buffer is a byte address buffer, which needs a raw view.
std::vector<std::byte> runCompute(ID3D11Device& device, ID3D11DeviceContext& context,
                                  const ShaderView& shader, std::uint32_t groupCount,
                                  Bytes storage) {
  const auto size = static_cast<UINT>(storage.size());
  const D3D11_BUFFER_DESC written{size, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, 0,
                                  D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS};
  const D3D11_BUFFER_DESC readable{size, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ};
  const D3D11_SUBRESOURCE_DATA contents{storage.data()};
  D3D11_UNORDERED_ACCESS_VIEW_DESC raw{DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER};
  raw.Buffer = {0, size / 4, D3D11_BUFFER_UAV_FLAG_RAW};
  ComPtr<ID3D11ComputeShader> code;
  ComPtr<ID3D11Buffer> buffer;
  ComPtr<ID3D11Buffer> copy;
  ComPtr<ID3D11UnorderedAccessView> view;
  require(device.CreateComputeShader(shader.code.data(), shader.code.size(), nullptr, &code),
          "load a compute shader");
  require(device.CreateBuffer(&written, &contents, &buffer), "make a storage buffer");
  require(device.CreateBuffer(&readable, nullptr, &copy), "copy a storage buffer");
  require(device.CreateUnorderedAccessView(buffer.Get(), &raw, &view), "write to a storage buffer");

  context.CSSetShader(code.Get(), nullptr, 0);
  context.CSSetUnorderedAccessViews(bindingOfOnlyStorage(shader), 1, view.GetAddressOf(), nullptr);
  context.Dispatch(groupCount, 1, 1);
  context.CopyResource(copy.Get(), buffer.Get());
  D3D11_MAPPED_SUBRESOURCE mapped;
  require(context.Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read a storage buffer");
  const auto* first = static_cast<const std::byte*>(mapped.pData);
  std::vector<std::byte> result(first, first + size);
  context.Unmap(copy.Get(), 0);
  return result;
}

}  // namespace kiln::render::d3d11
