#pragma once

#include "render/d3d11/device.hpp"
#include "render/renderer.hpp"

namespace kiln::render::d3d11 {

class D3dMesh final : public Mesh {
 public:
  D3dMesh(ID3D11Device& device, const MeshView& view);

  const VertexLayout& layout() const { return layout_; }
  void draw(ID3D11DeviceContext& context, IndexRange range) const;

 private:
  VertexLayout layout_;
  UINT vertexSize_;
  DXGI_FORMAT indexFormat_;
  ComPtr<ID3D11Buffer> vertices_;
  ComPtr<ID3D11Buffer> indices_;
};

}  // namespace kiln::render::d3d11
